"""The page. Only this package touches the browser."""
