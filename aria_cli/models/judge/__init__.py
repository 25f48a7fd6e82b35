"""The judge: a small trained model that labels the user's words, and never writes any."""
