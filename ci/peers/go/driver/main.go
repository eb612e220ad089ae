// The official Go client for A2A 1.0, as `assay check-client` drives one.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"
	"github.com/a2aproject/a2a-go/v2/a2aevent"
	a2agrpc "github.com/a2aproject/a2a-go/v2/a2agrpc/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	if token := os.Getenv("A2A_TOKEN"); token != "" {
		ctx = a2aclient.AttachServiceParams(ctx, a2aclient.ServiceParams{"Authorization": {"Bearer " + token}})
	}
	withGRPC := a2agrpc.WithGRPCTransport(grpc.WithTransportCredentials(insecure.NewCredentials()))
	client := must(a2aclient.NewFromCard(ctx, must(agentcard.DefaultResolver.Resolve(ctx, os.Args[1])), withGRPC))
	task := &a2a.Task{}
	for text := "A2A_TEXT"; text == "A2A_TEXT" || task.Status.State == a2a.TaskStateInputRequired; text = "A2A_REPLY" {
		message := a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart(os.Getenv(text)))
		for event, err := range client.SendStreamingMessage(ctx, &a2a.SendMessageRequest{Message: message}) {
			switch event := must(event, err).(type) {
			case *a2a.Message:
				task.Status = a2a.TaskStatus{State: a2a.TaskStateCompleted, Message: event}
			case *a2a.Task:
				task = event
			default:
				task = must(a2aevent.ApplyUpdate(task, event))
			}
		}
		for task.Status.State == a2a.TaskStateSubmitted || task.Status.State == a2a.TaskStateWorking {
			time.Sleep(100 * time.Millisecond)
			task = must(client.GetTask(ctx, &a2a.GetTaskRequest{ID: task.ID}))
		}
	}
	if task.Status.State != a2a.TaskStateCompleted {
		log.Fatal(task.Status.State)
	}
	var parts a2a.ContentParts
	for _, artifact := range task.Artifacts {
		parts = append(parts, artifact.Parts...)
	}
	if parts == nil && task.Status.Message != nil {
		parts = task.Status.Message.Parts
	}
	for _, part := range parts {
		fmt.Print(part.Content)
	}
}
