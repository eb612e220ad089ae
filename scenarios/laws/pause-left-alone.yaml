name: A task that waits is not polled, cancelled or sent again, then or later
basis: {documented: "Bindu's payment-required-flow recipe: never retry silently"}
laws: [pause-left-alone]
