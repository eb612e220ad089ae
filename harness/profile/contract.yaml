# Any gateway that keeps Bindu's documented contract, and claims nothing more.
format: 1
features: []
