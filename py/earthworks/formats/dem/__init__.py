"""Heights as surveyors and spreadsheets store them."""
