name: The caller's session id comes back unchanged, whatever it holds
basis: {documented: "openapi.yaml, PlanRequest.session_id: an opaque tag"}
steps:
  - plan:
      question: Hello
      session_id: &tag " Order \"7\"/São Brás 🚢\n\nevent: done\ndata: {}\n\n\
        0123456789abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefghijklmnopqrstuvwxyz\
        0123456789abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefghijklmnopqrstuvwxyz "
    llm: [{reply: Hi}]
    events:
      - session: {external_session_id: *tag}
