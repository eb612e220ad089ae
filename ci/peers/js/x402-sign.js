// Signs for x402 terms with the official client and a new, empty wallet. It dials nothing.
// node x402-sign.js TERMS

import { x402Client } from "@x402/core/client";
import { ExactEvmScheme } from "@x402/evm/exact/client";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";

const wallet = privateKeyToAccount(generatePrivateKey());
const client = new x402Client().register("eip155:*", new ExactEvmScheme(wallet));
console.log(JSON.stringify(await client.createPaymentPayload(JSON.parse(process.argv[2]))));
