/* What gRPC adds to HTTP/2, with no I/O: the frames of messages, the status, and the deadline. */
#ifndef MOCKS_GRPC_GRPC_H
#define MOCKS_GRPC_GRPC_H

#include "src/net/headers.h"

#define GRPC_MEDIA_TYPE "application/grpc"
#define GRPC_PREFIX_BYTES 5

enum grpc_code {
    GRPC_OK,
    GRPC_CANCELLED,
    GRPC_UNKNOWN,
    GRPC_INVALID_ARGUMENT,
    GRPC_DEADLINE_EXCEEDED,
    GRPC_NOT_FOUND,
    GRPC_ALREADY_EXISTS,
    GRPC_PERMISSION_DENIED,
    GRPC_RESOURCE_EXHAUSTED,
    GRPC_FAILED_PRECONDITION,
    GRPC_ABORTED,
    GRPC_OUT_OF_RANGE,
    GRPC_UNIMPLEMENTED,
    GRPC_INTERNAL,
    GRPC_UNAVAILABLE,
    GRPC_DATA_LOSS,
    GRPC_UNAUTHENTICATED,
};

/* "NOT_FOUND"; NULL for a number that is no code. And back, with GRPC_UNKNOWN for no such name. */
const char *grpc_code_name(int64_t code);
enum grpc_code grpc_code_named(const char *name);

/* Whether Content-Type says gRPC with protobuf. */
bool grpc_is_labelled(const struct headers *headers);

/* Frames */

void grpc_add_frame(struct buf *out, struct span message);

enum grpc_frame {
    GRPC_FRAME_WHOLE,
    GRPC_FRAME_PARTIAL,    /* more must come, or nothing has */
    GRPC_FRAME_COMPRESSED, /* we offer no compression */
    GRPC_FRAME_TOO_LARGE,  /* known from its prefix alone */
    GRPC_FRAME_INVALID,
};

/* Moves a whole message from the front of *bytes. Any other result sets the error, and moves none.
 */
enum grpc_frame grpc_take_frame(struct span *bytes, size_t max_bytes, struct span *message,
                                struct error *error);

/* The status, which in JSON is a google.rpc.Status: {code, message, details?} */

/* Details that have no protobuf form are left out. */
void grpc_add_status(struct headers *trailers, const json_t *status);

/* New, from grpc-status and grpc-message; NULL if the first is missing, or is no code. */
json_t *grpc_read_status(const struct headers *trailers, struct error *error);

/* New, from the value of grpc-status-details-bin, which repeats the code and the message. */
json_t *grpc_read_details(const char *text, struct error *error);

/* Reads the value of grpc-timeout, rounding up. */
bool grpc_read_timeout(const char *text, uint64_t *timeout_ms);

#endif
