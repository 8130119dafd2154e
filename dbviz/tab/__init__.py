"""What one browser tab has open, and the data that each view is sent. The app and a published site share it."""
