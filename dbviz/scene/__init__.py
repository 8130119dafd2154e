"""What is on screen: a dataset, how it is divided and edited, and its address."""
