target:
  start: node chat.js --history "$ASSAY_SCRATCH/$ASSAY_SESSION.json" "$A2A_TEXT"
  front: command
