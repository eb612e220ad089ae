name: One script drives every framework, in whichever API it speaks
steps:
  - send: What is the weather in Rome?
    llm:
      - expect:
          system: {contains: You plan trips.}
          user: What is the weather in Rome?
          tool: {forecast: {description: {contains: Gives a city's weather}}}
        reply: {reasoning: The forecast will tell., call: forecast, with: {city: Rome}}
      - expect:
          tool_calls: [{call: forecast, with: {city: Rome}, result: {contains: Sunny}}]
        reply: {text: [It is sunny, " in Rome."]}
    answer: It is sunny in Rome.
