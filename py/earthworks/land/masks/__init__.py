"""Fields that describe a Land's surface, for texturing it: rock, slope, flow, sediment and wetness."""
