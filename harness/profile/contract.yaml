# The gateway claims Bindu's documented contract. Any further claim is listed under `features`.
format: 1
features: []
