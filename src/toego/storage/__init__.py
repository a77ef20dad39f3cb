"""How the model is kept: flat arrays, and hash tables inside them."""
