"""Making a release from a release."""
