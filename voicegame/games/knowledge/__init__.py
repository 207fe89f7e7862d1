"""What can be known of the hands from what the whole table has heard."""
