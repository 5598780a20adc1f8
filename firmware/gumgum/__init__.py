"""The screens of GumGum Machine."""
