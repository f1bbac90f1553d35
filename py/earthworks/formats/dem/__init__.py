"""Digital elevation models: heights as surveyors and spreadsheets store them."""
