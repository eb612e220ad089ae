format: 1
known_failures:
  list.bad-status: Takes a status that is no task state. 3.3.2 MUST validate; 6.5 shows this refused
  request.bad-part: Takes a part with no content. 3.3.2 MUST validate; 4.1.6 MUST have exactly one
  card.max-age: The card has no Cache-Control. 8.6.1 SHOULD
  send.input-mode: Takes a media type that the card does not list. 3.1.1 names the error, with no MUST
