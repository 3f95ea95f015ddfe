"""Training on a user's annotations, tuning, and export."""
