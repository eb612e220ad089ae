#include "mocks/grpc/a2a_service.h"

#include "mocks/grpc/wire.h"

/* clang-format off */
#define MESSAGE_TYPE(name, ...) {"lf.a2a.v1." name, PROTOBUF_FIELDS(__VA_ARGS__)}
#define ENUM_TYPE(name, ...) {"lf.a2a.v1." name, .words = (const char *const[]){__VA_ARGS__, NULL}}
#define REQUIRED .is_required = true

static const struct protobuf_type role = ENUM_TYPE("Role",
    "ROLE_UNSPECIFIED", "ROLE_USER", "ROLE_AGENT");

static const struct protobuf_type part = MESSAGE_TYPE("Part",
    {1, "text", PROTOBUF_STRING, PROTOBUF_ONEOF},
    {2, "raw", PROTOBUF_BYTES, PROTOBUF_ONEOF},
    {3, "url", PROTOBUF_STRING, PROTOBUF_ONEOF},
    {4, "data", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &protobuf_value},
    {5, "metadata", PROTOBUF_MESSAGE, .type = &protobuf_struct},
    {6, "filename", PROTOBUF_STRING},
    {7, "mediaType", PROTOBUF_STRING});

static const struct protobuf_type message = MESSAGE_TYPE("Message",
    {1, "messageId", PROTOBUF_STRING, REQUIRED},
    {2, "contextId", PROTOBUF_STRING},
    {3, "taskId", PROTOBUF_STRING},
    {4, "role", PROTOBUF_ENUM, .type = &role, REQUIRED},
    {5, "parts", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &part, REQUIRED},
    {6, "metadata", PROTOBUF_MESSAGE, .type = &protobuf_struct},
    {7, "extensions", PROTOBUF_STRING, PROTOBUF_REPEATED},
    {8, "referenceTaskIds", PROTOBUF_STRING, PROTOBUF_REPEATED});

static const struct protobuf_type authentication_info = MESSAGE_TYPE("AuthenticationInfo",
    {1, "scheme", PROTOBUF_STRING, REQUIRED},
    {2, "credentials", PROTOBUF_STRING});

static const struct protobuf_type task_push_notification_config = MESSAGE_TYPE(
    "TaskPushNotificationConfig",
    {1, "tenant", PROTOBUF_STRING},
    {2, "id", PROTOBUF_STRING},
    {3, "taskId", PROTOBUF_STRING},
    {4, "url", PROTOBUF_STRING, REQUIRED},
    {5, "token", PROTOBUF_STRING},
    {6, "authentication", PROTOBUF_MESSAGE, .type = &authentication_info});

static const struct protobuf_type send_message_configuration = MESSAGE_TYPE(
    "SendMessageConfiguration",
    {1, "acceptedOutputModes", PROTOBUF_STRING, PROTOBUF_REPEATED},
    {2, "taskPushNotificationConfig", PROTOBUF_MESSAGE, .type = &task_push_notification_config},
    {3, "historyLength", PROTOBUF_INT32, PROTOBUF_OPTIONAL},
    {4, "returnImmediately", PROTOBUF_BOOL});

static const struct protobuf_type send_message_request = MESSAGE_TYPE("SendMessageRequest",
    {1, "tenant", PROTOBUF_STRING},
    {2, "message", PROTOBUF_MESSAGE, .type = &message, REQUIRED},
    {3, "configuration", PROTOBUF_MESSAGE, .type = &send_message_configuration},
    {4, "metadata", PROTOBUF_MESSAGE, .type = &protobuf_struct});

static const struct protobuf_type task_state = ENUM_TYPE("TaskState",
    "TASK_STATE_UNSPECIFIED", "TASK_STATE_SUBMITTED", "TASK_STATE_WORKING",
    "TASK_STATE_COMPLETED", "TASK_STATE_FAILED", "TASK_STATE_CANCELED",
    "TASK_STATE_INPUT_REQUIRED", "TASK_STATE_REJECTED", "TASK_STATE_AUTH_REQUIRED");

static const struct protobuf_type task_status = MESSAGE_TYPE("TaskStatus",
    {1, "state", PROTOBUF_ENUM, .type = &task_state, REQUIRED},
    {2, "message", PROTOBUF_MESSAGE, .type = &message},
    {3, "timestamp", PROTOBUF_MESSAGE, .type = &protobuf_timestamp});

static const struct protobuf_type artifact = MESSAGE_TYPE("Artifact",
    {1, "artifactId", PROTOBUF_STRING, REQUIRED},
    {2, "name", PROTOBUF_STRING},
    {3, "description", PROTOBUF_STRING},
    {4, "parts", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &part, REQUIRED},
    {5, "metadata", PROTOBUF_MESSAGE, .type = &protobuf_struct},
    {6, "extensions", PROTOBUF_STRING, PROTOBUF_REPEATED});

static const struct protobuf_type task = MESSAGE_TYPE("Task",
    {1, "id", PROTOBUF_STRING, REQUIRED},
    {2, "contextId", PROTOBUF_STRING},
    {3, "status", PROTOBUF_MESSAGE, .type = &task_status, REQUIRED},
    {4, "artifacts", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &artifact},
    {5, "history", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &message},
    {6, "metadata", PROTOBUF_MESSAGE, .type = &protobuf_struct});

static const struct protobuf_type send_message_response = MESSAGE_TYPE("SendMessageResponse",
    {1, "task", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &task},
    {2, "message", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &message});

static const struct protobuf_type task_status_update_event = MESSAGE_TYPE("TaskStatusUpdateEvent",
    {1, "taskId", PROTOBUF_STRING, REQUIRED},
    {2, "contextId", PROTOBUF_STRING, REQUIRED},
    {3, "status", PROTOBUF_MESSAGE, .type = &task_status, REQUIRED},
    {4, "metadata", PROTOBUF_MESSAGE, .type = &protobuf_struct});

static const struct protobuf_type task_artifact_update_event = MESSAGE_TYPE(
    "TaskArtifactUpdateEvent",
    {1, "taskId", PROTOBUF_STRING, REQUIRED},
    {2, "contextId", PROTOBUF_STRING, REQUIRED},
    {3, "artifact", PROTOBUF_MESSAGE, .type = &artifact, REQUIRED},
    {4, "append", PROTOBUF_BOOL},
    {5, "lastChunk", PROTOBUF_BOOL},
    {6, "metadata", PROTOBUF_MESSAGE, .type = &protobuf_struct});

static const struct protobuf_type stream_response = MESSAGE_TYPE("StreamResponse",
    {1, "task", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &task},
    {2, "message", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &message},
    {3, "statusUpdate", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &task_status_update_event},
    {4, "artifactUpdate", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &task_artifact_update_event});

static const struct protobuf_type get_task_request = MESSAGE_TYPE("GetTaskRequest",
    {1, "tenant", PROTOBUF_STRING},
    {2, "id", PROTOBUF_STRING, REQUIRED},
    {3, "historyLength", PROTOBUF_INT32, PROTOBUF_OPTIONAL});

static const struct protobuf_type list_tasks_request = MESSAGE_TYPE("ListTasksRequest",
    {1, "tenant", PROTOBUF_STRING},
    {2, "contextId", PROTOBUF_STRING},
    {3, "status", PROTOBUF_ENUM, .type = &task_state},
    {4, "pageSize", PROTOBUF_INT32, PROTOBUF_OPTIONAL},
    {5, "pageToken", PROTOBUF_STRING},
    {6, "historyLength", PROTOBUF_INT32, PROTOBUF_OPTIONAL},
    {7, "statusTimestampAfter", PROTOBUF_MESSAGE, .type = &protobuf_timestamp},
    {8, "includeArtifacts", PROTOBUF_BOOL, PROTOBUF_OPTIONAL});

static const struct protobuf_type list_tasks_response = MESSAGE_TYPE("ListTasksResponse",
    {1, "tasks", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &task, REQUIRED},
    {2, "nextPageToken", PROTOBUF_STRING, REQUIRED},
    {3, "pageSize", PROTOBUF_INT32, REQUIRED},
    {4, "totalSize", PROTOBUF_INT32, REQUIRED});

static const struct protobuf_type cancel_task_request = MESSAGE_TYPE("CancelTaskRequest",
    {1, "tenant", PROTOBUF_STRING},
    {2, "id", PROTOBUF_STRING, REQUIRED},
    {3, "metadata", PROTOBUF_MESSAGE, .type = &protobuf_struct});

static const struct protobuf_type subscribe_to_task_request = MESSAGE_TYPE("SubscribeToTaskRequest",
    {1, "tenant", PROTOBUF_STRING},
    {2, "id", PROTOBUF_STRING, REQUIRED});

static const struct protobuf_type get_task_push_notification_config_request = MESSAGE_TYPE(
    "GetTaskPushNotificationConfigRequest",
    {1, "tenant", PROTOBUF_STRING},
    {2, "taskId", PROTOBUF_STRING, REQUIRED},
    {3, "id", PROTOBUF_STRING, REQUIRED});

static const struct protobuf_type list_task_push_notification_configs_request = MESSAGE_TYPE(
    "ListTaskPushNotificationConfigsRequest",
    {4, "tenant", PROTOBUF_STRING},
    {1, "taskId", PROTOBUF_STRING, REQUIRED},
    {2, "pageSize", PROTOBUF_INT32},
    {3, "pageToken", PROTOBUF_STRING});

static const struct protobuf_type list_task_push_notification_configs_response = MESSAGE_TYPE(
    "ListTaskPushNotificationConfigsResponse",
    {1, "configs", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &task_push_notification_config},
    {2, "nextPageToken", PROTOBUF_STRING});

static const struct protobuf_type get_extended_agent_card_request = MESSAGE_TYPE(
    "GetExtendedAgentCardRequest",
    {1, "tenant", PROTOBUF_STRING});

static const struct protobuf_type agent_interface = MESSAGE_TYPE("AgentInterface",
    {1, "url", PROTOBUF_STRING, REQUIRED},
    {2, "protocolBinding", PROTOBUF_STRING, REQUIRED},
    {3, "tenant", PROTOBUF_STRING},
    {4, "protocolVersion", PROTOBUF_STRING, REQUIRED});

static const struct protobuf_type agent_provider = MESSAGE_TYPE("AgentProvider",
    {1, "url", PROTOBUF_STRING, REQUIRED},
    {2, "organization", PROTOBUF_STRING, REQUIRED});

static const struct protobuf_type agent_extension = MESSAGE_TYPE("AgentExtension",
    {1, "uri", PROTOBUF_STRING},
    {2, "description", PROTOBUF_STRING},
    {3, "required", PROTOBUF_BOOL},
    {4, "params", PROTOBUF_MESSAGE, .type = &protobuf_struct});

static const struct protobuf_type agent_capabilities = MESSAGE_TYPE("AgentCapabilities",
    {1, "streaming", PROTOBUF_BOOL, PROTOBUF_OPTIONAL},
    {2, "pushNotifications", PROTOBUF_BOOL, PROTOBUF_OPTIONAL},
    {3, "extensions", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &agent_extension},
    {4, "extendedAgentCard", PROTOBUF_BOOL, PROTOBUF_OPTIONAL});

static const struct protobuf_type api_key_security_scheme = MESSAGE_TYPE("APIKeySecurityScheme",
    {1, "description", PROTOBUF_STRING},
    {2, "location", PROTOBUF_STRING, REQUIRED},
    {3, "name", PROTOBUF_STRING, REQUIRED});

static const struct protobuf_type http_auth_security_scheme = MESSAGE_TYPE("HTTPAuthSecurityScheme",
    {1, "description", PROTOBUF_STRING},
    {2, "scheme", PROTOBUF_STRING, REQUIRED},
    {3, "bearerFormat", PROTOBUF_STRING});

static const struct protobuf_type authorization_code_oauth_flow = MESSAGE_TYPE(
    "AuthorizationCodeOAuthFlow",
    {1, "authorizationUrl", PROTOBUF_STRING, REQUIRED},
    {2, "tokenUrl", PROTOBUF_STRING, REQUIRED},
    {3, "refreshUrl", PROTOBUF_STRING},
    {4, "scopes", PROTOBUF_STRING, PROTOBUF_MAP, REQUIRED},
    {5, "pkceRequired", PROTOBUF_BOOL});

static const struct protobuf_type client_credentials_oauth_flow = MESSAGE_TYPE(
    "ClientCredentialsOAuthFlow",
    {1, "tokenUrl", PROTOBUF_STRING, REQUIRED},
    {2, "refreshUrl", PROTOBUF_STRING},
    {3, "scopes", PROTOBUF_STRING, PROTOBUF_MAP, REQUIRED});

static const struct protobuf_type implicit_oauth_flow = MESSAGE_TYPE("ImplicitOAuthFlow",
    {1, "authorizationUrl", PROTOBUF_STRING},
    {2, "refreshUrl", PROTOBUF_STRING},
    {3, "scopes", PROTOBUF_STRING, PROTOBUF_MAP});

static const struct protobuf_type password_oauth_flow = MESSAGE_TYPE("PasswordOAuthFlow",
    {1, "tokenUrl", PROTOBUF_STRING},
    {2, "refreshUrl", PROTOBUF_STRING},
    {3, "scopes", PROTOBUF_STRING, PROTOBUF_MAP});

static const struct protobuf_type device_code_oauth_flow = MESSAGE_TYPE("DeviceCodeOAuthFlow",
    {1, "deviceAuthorizationUrl", PROTOBUF_STRING, REQUIRED},
    {2, "tokenUrl", PROTOBUF_STRING, REQUIRED},
    {3, "refreshUrl", PROTOBUF_STRING},
    {4, "scopes", PROTOBUF_STRING, PROTOBUF_MAP, REQUIRED});

static const struct protobuf_type oauth_flows = MESSAGE_TYPE("OAuthFlows",
    {1, "authorizationCode", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &authorization_code_oauth_flow},
    {2, "clientCredentials", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &client_credentials_oauth_flow},
    {3, "implicit", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &implicit_oauth_flow},
    {4, "password", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &password_oauth_flow},
    {5, "deviceCode", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &device_code_oauth_flow});

static const struct protobuf_type oauth2_security_scheme = MESSAGE_TYPE("OAuth2SecurityScheme",
    {1, "description", PROTOBUF_STRING},
    {2, "flows", PROTOBUF_MESSAGE, .type = &oauth_flows, REQUIRED},
    {3, "oauth2MetadataUrl", PROTOBUF_STRING});

static const struct protobuf_type open_id_connect_security_scheme = MESSAGE_TYPE(
    "OpenIdConnectSecurityScheme",
    {1, "description", PROTOBUF_STRING},
    {2, "openIdConnectUrl", PROTOBUF_STRING, REQUIRED});

static const struct protobuf_type mutual_tls_security_scheme = MESSAGE_TYPE(
    "MutualTlsSecurityScheme",
    {1, "description", PROTOBUF_STRING});

static const struct protobuf_type security_scheme = MESSAGE_TYPE("SecurityScheme",
    {1, "apiKeySecurityScheme", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &api_key_security_scheme},
    {2, "httpAuthSecurityScheme", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &http_auth_security_scheme},
    {3, "oauth2SecurityScheme", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &oauth2_security_scheme},
    {4, "openIdConnectSecurityScheme", PROTOBUF_MESSAGE, PROTOBUF_ONEOF,
     &open_id_connect_security_scheme},
    {5, "mtlsSecurityScheme", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &mutual_tls_security_scheme});

static const struct protobuf_type string_list = MESSAGE_TYPE("StringList",
    {1, "list", PROTOBUF_STRING, PROTOBUF_REPEATED});

static const struct protobuf_type security_requirement = MESSAGE_TYPE("SecurityRequirement",
    {1, "schemes", PROTOBUF_MESSAGE, PROTOBUF_MAP, &string_list});

static const struct protobuf_type agent_skill = MESSAGE_TYPE("AgentSkill",
    {1, "id", PROTOBUF_STRING, REQUIRED},
    {2, "name", PROTOBUF_STRING, REQUIRED},
    {3, "description", PROTOBUF_STRING, REQUIRED},
    {4, "tags", PROTOBUF_STRING, PROTOBUF_REPEATED, REQUIRED},
    {5, "examples", PROTOBUF_STRING, PROTOBUF_REPEATED},
    {6, "inputModes", PROTOBUF_STRING, PROTOBUF_REPEATED},
    {7, "outputModes", PROTOBUF_STRING, PROTOBUF_REPEATED},
    {8, "securityRequirements", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &security_requirement});

static const struct protobuf_type agent_card_signature = MESSAGE_TYPE("AgentCardSignature",
    {1, "protected", PROTOBUF_STRING, REQUIRED},
    {2, "signature", PROTOBUF_STRING, REQUIRED},
    {3, "header", PROTOBUF_MESSAGE, .type = &protobuf_struct});

static const struct protobuf_type agent_card = MESSAGE_TYPE("AgentCard",
    {1, "name", PROTOBUF_STRING, REQUIRED},
    {2, "description", PROTOBUF_STRING, REQUIRED},
    {3, "supportedInterfaces", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &agent_interface, REQUIRED},
    {4, "provider", PROTOBUF_MESSAGE, .type = &agent_provider},
    {5, "version", PROTOBUF_STRING, REQUIRED},
    {6, "documentationUrl", PROTOBUF_STRING, PROTOBUF_OPTIONAL},
    {7, "capabilities", PROTOBUF_MESSAGE, .type = &agent_capabilities, REQUIRED},
    {8, "securitySchemes", PROTOBUF_MESSAGE, PROTOBUF_MAP, &security_scheme},
    {9, "securityRequirements", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &security_requirement},
    {10, "defaultInputModes", PROTOBUF_STRING, PROTOBUF_REPEATED, REQUIRED},
    {11, "defaultOutputModes", PROTOBUF_STRING, PROTOBUF_REPEATED, REQUIRED},
    {12, "skills", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &agent_skill, REQUIRED},
    {13, "signatures", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &agent_card_signature},
    {14, "iconUrl", PROTOBUF_STRING, PROTOBUF_OPTIONAL});

static const struct protobuf_type delete_task_push_notification_config_request = MESSAGE_TYPE(
    "DeleteTaskPushNotificationConfigRequest",
    {1, "tenant", PROTOBUF_STRING},
    {2, "taskId", PROTOBUF_STRING, REQUIRED},
    {3, "id", PROTOBUF_STRING, REQUIRED});
/* clang-format on */

const struct a2a_method a2a_methods[] = {
    {"SendMessage", &send_message_request, &send_message_response},
    {"SendStreamingMessage", &send_message_request, &stream_response, .streams = true},
    {"GetTask", &get_task_request, &task},
    {"ListTasks", &list_tasks_request, &list_tasks_response},
    {"CancelTask", &cancel_task_request, &task},
    {"SubscribeToTask", &subscribe_to_task_request, &stream_response, .streams = true},
    {"CreateTaskPushNotificationConfig", &task_push_notification_config,
     &task_push_notification_config},
    {"GetTaskPushNotificationConfig", &get_task_push_notification_config_request,
     &task_push_notification_config},
    {"ListTaskPushNotificationConfigs", &list_task_push_notification_configs_request,
     &list_task_push_notification_configs_response},
    {"GetExtendedAgentCard", &get_extended_agent_card_request, &agent_card},
    {"DeleteTaskPushNotificationConfig", &delete_task_push_notification_config_request,
     &protobuf_empty},
    {0},
};

const struct a2a_method *a2a_method_at(struct span path)
{
    if (!span_skip(&path, "/" A2A_SERVICE "/"))
        return NULL;
    for (const struct a2a_method *method = a2a_methods; method->name; method++) {
        if (span_is(path, method->name))
            return method;
    }
    return NULL;
}
