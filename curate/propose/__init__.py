"""The stage that runs proposers, and checks and stores what they make."""
