// The official Go client for A2A 1.0, over gRPC: client URL GRPC TEXT LONG_TEXT.
// It takes the tour that client_checks.py describes.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"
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

func show(step string, value any) {
	fmt.Println(step, string(must(json.Marshal(value))))
}

func request(text string, returnImmediately bool) *a2a.SendMessageRequest {
	return &a2a.SendMessageRequest{
		Message: a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(text)),
		Config:  &a2a.SendMessageConfig{ReturnImmediately: returnImmediately},
	}
}

func main() {
	if len(os.Args) != 5 || os.Args[2] != "GRPC" {
		log.Fatal("usage: client URL GRPC TEXT LONG_TEXT")
	}
	ctx, text, longText := context.Background(), os.Args[3], os.Args[4]
	card := must(agentcard.DefaultResolver.Resolve(ctx, os.Args[1]))
	show("card", card)
	transport := a2agrpc.WithGRPCTransport(grpc.WithTransportCredentials(insecure.NewCredentials()))
	client := must(a2aclient.NewFromCard(ctx, card, a2aclient.WithDefaultsDisabled(), transport))

	sent := must(client.SendMessage(ctx, request(text, false))).(*a2a.Task)
	show("send", sent)
	show("get", must(client.GetTask(ctx, &a2a.GetTaskRequest{ID: sent.ID})))
	for event, err := range client.SendStreamingMessage(ctx, request(text, false)) {
		show("stream", must(event, err))
	}
	waiting := must(client.SendMessage(ctx, request(longText, true))).(*a2a.Task)
	show("cancel", must(client.CancelTask(ctx, &a2a.CancelTaskRequest{ID: waiting.ID})))
}
