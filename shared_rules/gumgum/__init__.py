"""GumGum Machine."""
