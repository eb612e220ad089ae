# Seeds for requests_fuzz.c, which explains their lines.
- |
  1.0
  POST / {'jsonrpc':'2.0','id':1,'method':'SendMessage','params':{'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'assay:input'}]}}}
  POST / {'jsonrpc':'2.0','id':1,'method':'CreateTaskPushNotificationConfig','params':{'taskId':'$','id':'c','url':'http://127.0.0.1/','token':'t','authentication':{'scheme':'Bearer','credentials':'s'}}}
  POST / {'jsonrpc':'2.0','id':1,'method':'SubscribeToTask','params':{'id':'$'}}
  POST / {'jsonrpc':'2.0','id':1,'method':'SendStreamingMessage','params':{'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'a'}],'taskId':'$'},'configuration':{'historyLength':1}}}
  POST / {'jsonrpc':'2.0','id':1,'method':'ListTasks','params':{'contextId':'','status':'TASK_STATE_COMPLETED','pageSize':1,'pageToken':'before-2','includeArtifacts':true,'statusTimestampAfter':'2001-01-01T00:00:00Z'}}
- |
  1.0
  POST /rest/message:stream {'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'assay:long'}]}}
  GET /rest/tasks/$:subscribe
  LEAVE
  POST /rest/message:send {'message':{'messageId':'m','role':'ROLE_USER','taskId':'$','parts':[{'raw':'aGk=','mediaType':'a/b'},{'url':'u'},{'data':1}]}}
  GET /rest/tasks?pageSize=1&historyLength=0
  GET /rest/tasks/$/pushNotificationConfigs
  DELETE /rest/tasks/$/pushNotificationConfigs/c
  POST /rest/tasks/$:cancel {}
  GET /.well-known/agent-card.json
- |
  1.0 streams.independent
  POST /rest/message:stream {'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'assay:long'}]}}
  GET /rest/tasks/$:subscribe
  GET /rest/tasks/$:subscribe
- |
  1.0 stream.dropped
  POST /rest/message:send {'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'assay:input'}]}}
  GET /rest/tasks/$:subscribe
  POST /rest/message:stream {'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'assay:long'}],'taskId':'$'}}
- |
  1.0 task.new-id
  POST /rest/message:send {'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'a'}]}}
  POST /rest/message:send {'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'assay:parts'}]}}
  GET /rest/tasks/$
- |
  0.3
  POST / {'jsonrpc':'2.0','id':1,'method':'message/send','params':{'message':{'kind':'message','messageId':'m','role':'user','parts':[{'kind':'text','text':'assay:long'}]},'configuration':{'blocking':false,'pushNotificationConfig':{'url':'http://127.0.0.1/','authentication':{'schemes':['Bearer']}}}}}
  POST / {'jsonrpc':'2.0','id':1,'method':'tasks/resubscribe','params':{'id':'$'}}
  POST / {'jsonrpc':'2.0','id':1,'method':'tasks/pushNotificationConfig/get','params':{'id':'$'}}
  GET /rest/v1/tasks/$?historyLength=1
  POST / {'jsonrpc':'2.0','id':1,'method':'tasks/cancel','params':{'id':'$'}}
- |
  0.3
  POST /rest/v1/message:send {'message':{'messageId':'m','role':'ROLE_USER','content':[{'text':'assay:auth'},{'data':{'data':{}}},{'file':{'fileWithUri':'u'}}]},'configuration':{'historyLength':0}}
  POST /rest/v1/tasks/$/pushNotificationConfigs {'config':{'pushNotificationConfig':{'url':'http://127.0.0.1/'}}}
  POST / {'jsonrpc':'2.0','id':1,'method':'tasks/get','params':{'id':'$'}}
- |
  chunks
  POST /rest/message:stream {'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'a'}]}}
  LEAVE
  GET /rest/tasks/$:subscribe
  GET /rest/tasks/$
  POST /rest/message:send {'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'a'}]}}
  POST /rest/tasks/$:cancel {}
- |
  bindu
  POST / {'jsonrpc':'2.0','id':'$','method':'message/send','params':{'configuration':{'acceptedOutputModes':[]},'message':{'kind':'message','role':'user','messageId':'$','context_id':'$','taskId':'$','parts':[{'kind':'text','text':'hi'}],'referenceTaskIds':['$']}}}
  POST / {'jsonrpc':'2.0','id':'$','method':'tasks/get','params':{'taskId':'$'}}
  POST / {'jsonrpc':'2.0','id':'$','method':'tasks/cancel','params':{'task_id':'$'}}
  POST /did/resolve {'did':'d'}
  GET /.well-known/agent.json
- |
  script
  POST / {'jsonrpc':'2.0','id':1,'method':'SendMessage','params':{'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'a'}]}}}
  POST / {'jsonrpc':'2.0','id':1,'method':'GetTask','params':{'id':'$','historyLength':1}}
  POST / {'jsonrpc':'2.0','id':1,'method':'SendMessage','params':{'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'b'}]}}}
  POST / {'jsonrpc':'2.0','id':1,'method':'CancelTask','params':{'id':'t'}}
- |
  payment
  POST / {'jsonrpc':'2.0','id':'$','method':'message/send','params':{'configuration':{'acceptedOutputModes':[]},'message':{'kind':'message','role':'user','messageId':'$','context_id':'$','taskId':'$','parts':[{'kind':'text','text':'hi'}]}}}
  POST / {'jsonrpc':'2.0','id':'$','method':'message/send','params':{'configuration':{'acceptedOutputModes':[]},'message':{'kind':'message','role':'user','messageId':'$','context_id':'$','taskId':'$','parts':[{'kind':'text','text':'hi'}],'metadata':{'x402.payment.status':'payment-submitted','x402.payment.payload':{'x402Version':1,'scheme':'exact','network':'base-sepolia','payload':{'signature':'s','authorization':{'from':'f','to':'0x00000000000000000000000000000000000A55a1','value':'10000','validAfter':'0','validBefore':'99999999999','nonce':'1'}}}}}}}
- |
  402
  POST / {'jsonrpc':'2.0','id':'$','method':'message/send','params':{'configuration':{'acceptedOutputModes':[]},'message':{'kind':'message','role':'user','messageId':'$','context_id':'$','taskId':'$','parts':[{'kind':'text','text':'hi'}]}}}
  HEADER X-PAYMENT eyJ4NDAyVmVyc2lvbiI6MX0=
  POST / {'jsonrpc':'2.0','id':'$','method':'message/send','params':{'configuration':{'acceptedOutputModes':[]},'message':{'kind':'message','role':'user','messageId':'$','context_id':'$','taskId':'$','parts':[{'kind':'text','text':'hi'}]}}}
- |
  replay
  POST / {'jsonrpc':'2.0','id':'$','method':'message/send','params':{'configuration':{'acceptedOutputModes':[]},'message':{'kind':'message','role':'user','messageId':'$','context_id':'$','taskId':'$','parts':[{'kind':'text','text':'hi'}]}}}
  POST / {'jsonrpc':'2.0','id':'$','method':'tasks/get','params':{'taskId':'$'}}
  GET /.well-known/agent.json
- |
  hydra
  POST /admin/clients {'client_id':'a','client_secret':'sesame'}
  PUT /admin/clients/a {'scope':'c d.*','grant_types':['client_credentials'],'token_endpoint_auth_method':'client_secret_post'}
  GET /admin/clients/a
  POST /oauth2/token grant_type=client_credentials&client_id=a&client_secret=sesame&scope=c+%64.e
  POST /admin/oauth2/introspect token=token-1
  HEADER Authorization Basic YTpzZXNhbWU=
  POST /oauth2/token grant_type=client_credentials
- |
  facilitator
  POST /verify {'paymentRequirements':{'scheme':'exact','network':'base-sepolia','asset':'a','payTo':'0x00000000000000000000000000000000000A55a1','maxAmountRequired':'10000'},'paymentPayload':{'x402Version':1,'scheme':'exact','network':'base-sepolia','payload':{'signature':'s','authorization':{'from':'f','to':'0x00000000000000000000000000000000000A55a1','value':'10000','validAfter':'0','validBefore':'99999999999','nonce':'1'}}}}
  POST /settle {'paymentRequirements':{'scheme':'exact','network':'base-sepolia','asset':'a','payTo':'0x00000000000000000000000000000000000A55a1','maxAmountRequired':'10000'},'paymentPayload':{'x402Version':1,'scheme':'exact','network':'base-sepolia','payload':{'signature':'s','authorization':{'from':'f','to':'0x00000000000000000000000000000000000A55a1','value':'10000','validAfter':'0','validBefore':'99999999999','nonce':'1'}}}}
- |
  catalog
  HEADER Accept application/json, text/event-stream
  POST / {'jsonrpc':'2.0','id':1,'method':'initialize','params':{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'a','version':'1'}}}
  HEADER Mcp-Session-Id session-1
  POST / {'jsonrpc':'2.0','method':'notifications/initialized'}
  POST / {'jsonrpc':'2.0','id':1,'method':'resources/read','params':{'uri':'skill://index.json'}}
  DELETE /
- |
  mcp
  HEADER Accept */*
  HEADER Origin http://localhost:1
  POST / {'jsonrpc':'2.0','id':1,'method':'initialize','params':{'protocolVersion':'2025-11-25','capabilities':{},'clientInfo':{'name':'a','version':'1'}}}
  HEADER Mcp-Session-Id session-1
  POST / {'jsonrpc':'2.0','id':2,'method':'tools/list','params':{'cursor':'a'}}
  POST / {'jsonrpc':'2.0','id':3,'method':'tools/call','params':{'name':'b','arguments':{'n':1,'s':'a'}}}
  POST / {'jsonrpc':'2.0','id':4,'method':'tools/call','params':{'name':'a'}}
  POST / {'jsonrpc':'2.0','id':5,'result':{}}
- |
  mcp
  HEADER Accept application/*, text/event-stream;q=1
  HEADER MCP-Protocol-Version 2026-07-28
  HEADER Mcp-Method tools/call
  HEADER Mcp-Name =?base64?Yg==?=
  HEADER Mcp-Param-N 1
  POST / {'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'b','arguments':{'n':1},'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28','io.modelcontextprotocol/clientCapabilities':{}}}}
- |
  sink
  POST /a?b {'c':1}
  PUT / a=b
- |
  llm
  POST /v1/chat/completions {'model':'m','stream':true,'stream_options':{'include_usage':true},'tools':[{'type':'function','function':{'name':'f'}}],'messages':[{'role':'assistant','tool_calls':[{'id':'c','function':{'name':'f','arguments':''}}]},{'role':'tool','tool_call_id':'c','content':''}]}
  POST /api/v1/chat/completions {'model':'m','messages':[{'role':'user','content':'a'}]}
- |
  llm
  POST /v1/responses {'model':'m','stream':true,'tools':[{'type':'function','name':'f'}],'input':[{'role':'user','content':'a'}]}
  POST /v1/responses {'model':'m','previous_response_id':'resp_1','input':'b'}
  POST /v1/responses/input_tokens {'model':'m','previous_response_id':'resp_1','input':[{'role':'user','content':'b'}]}
  POST /v1/embeddings {'model':'m','input':['a',[1]],'dimensions':2,'encoding_format':'base64'}
  GET /v1/models/a%2Fb
  POST /model/m/converse {}
- |
  llm
  HEADER anthropic-version 2023-06-01
  POST /v1/messages {'model':'m','max_tokens':1,'stream':true,'messages':[{'role':'user','content':[{'type':'text','text':'a'}]}]}
  POST /v1/messages/count_tokens {'model':'m','messages':[{'role':'user','content':'a'}]}
  GET /v1/models
- |
  llm
  POST /v1beta/models/m:streamGenerateContent?alt=sse {'contents':[{'role':'user','parts':[{'text':'a'}]}]}
  POST /v1beta/models/m:batchEmbedContents {'requests':[{'content':{'parts':[{'text':'a'}]},'outputDimensionality':2}]}
  POST /v1beta/models/m:countTokens {'generateContentRequest':{'contents':[]}}
