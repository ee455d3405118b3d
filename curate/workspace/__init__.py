"""What the stages share: the database and catalogue of items, recipes, and opening releases."""
