// What the tours of the LLM SDKs share. llm_checks.py says what a tour does and prints.

export const [ORIGIN, ...PROMPTS] = process.argv.slice(2);
export const KEY = "key";
export const SYSTEM = "You plan trips.";
export const PARAMETERS = {
  type: /** @type {const} */ ("object"),
  properties: { city: { type: "string" } },
  required: ["city"],
  additionalProperties: false,
};
export const TEXTS = ["Rome", "Oslo", "Rome"]; // to embed

/** What an SDK showed in one tool loop. */
export class Seen {
  reasoning = "";
  /** @type {unknown[]} */
  calls = [];
  text = "";
  /** @type {unknown} */
  finish = null;
  /** @type {unknown} */
  usage = null;

  /**
   * Notes a call, and gives its result.
   * @param {string | undefined} name
   * @param {unknown} args
   */
  call(name, args) {
    this.calls.push([name, args]);
    return `Sunny in ${/** @type {{city: string}} */ (args).city}`;
  }
}

/**
 * @param {string} name
 * @param {() => Promise<unknown>} step
 */
async function report(name, step) {
  const seen = await step().catch((error) => ({
    error: error.constructor.name,
    said: error.message,
    retry_after: error.headers?.get("Retry-After"),
  }));
  console.log(JSON.stringify([name, seen]));
}

/**
 * @param {string} api
 * @param {(prompt: string, streamed: boolean) => Promise<Seen>} loop
 * @param {Record<string, () => Promise<unknown>>} sides
 */
export async function run(api, loop, sides) {
  for (const prompt of PROMPTS) {
    await report(`${api}/whole/${prompt}`, () => loop(prompt, false));
    await report(`${api}/streamed/${prompt}`, () => loop(prompt, true));
  }
  for (const [name, side] of Object.entries(sides)) await report(`${api}/${name}`, side);
}
