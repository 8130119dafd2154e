"""What a result means, in sentences."""
