"""The stage that turns a release into training data and rewards, and fine-tunes on it."""
