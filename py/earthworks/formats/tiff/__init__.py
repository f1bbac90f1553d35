"""Decodes a TIFF and its GeoTIFF tags. The page fetches this package, with tifffile, only for a TIFF."""
