// An agent on the official Go SDK for A2A 1.0: agent PORT.
// ci/peers/sdk_agent_1_0.py lists what it does for each first word.
package main

import (
	"context"
	"fmt"
	"iter"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	a2agrpc "github.com/a2aproject/a2a-go/v2/a2agrpc/v1"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/push"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
	"google.golang.org/grpc"
)

var workTime = map[string]time.Duration{"slow": 500 * time.Millisecond, "wait": 10 * time.Minute}

type events = iter.Seq2[a2a.Event, error]

type echo struct{}

func textOf(message *a2a.Message) string {
	var text strings.Builder
	for _, part := range message.Parts {
		text.WriteString(part.Text())
	}
	return text.String()
}

func status(turn *a2asrv.ExecutorContext, state a2a.TaskState, text string) a2a.Event {
	var message *a2a.Message
	if text != "" {
		message = a2a.NewMessageForTask(a2a.MessageRoleAgent, turn, a2a.NewTextPart(text))
	}
	return a2a.NewStatusUpdateEvent(turn, state, message)
}

// work gives the events that end a turn, or none if the task is canceled first.
func work(ctx context.Context, turn *a2asrv.ExecutorContext, word, answer string) []a2a.Event {
	switch word {
	case "ask":
		return []a2a.Event{status(turn, a2a.TaskStateInputRequired, "Which city?")}
	case "fail":
		return []a2a.Event{status(turn, a2a.TaskStateFailed, "failed on request")}
	}
	select {
	case <-ctx.Done():
		return nil
	case <-time.After(workTime[word]):
	}
	result := a2a.NewArtifactEvent(turn, a2a.NewTextPart(answer))
	result.Artifact.Name = "result"
	result.LastChunk = true
	return []a2a.Event{result, status(turn, a2a.TaskStateCompleted, "")}
}

func (echo) Execute(ctx context.Context, turn *a2asrv.ExecutorContext) events {
	text := textOf(turn.Message)
	word, _, _ := strings.Cut(text, " ")
	answer := "echo: " + text
	if turn.StoredTask != nil {
		word, answer = "", "city: "+text
	}
	return func(yield func(a2a.Event, error) bool) {
		if word == "direct" {
			reply := a2a.NewMessage(a2a.MessageRoleAgent, a2a.NewTextPart(answer))
			reply.ContextID = turn.ContextID
			yield(reply, nil)
			return
		}
		if turn.StoredTask == nil && !yield(a2a.NewSubmittedTask(turn, turn.Message), nil) {
			return
		}
		if !yield(status(turn, a2a.TaskStateWorking, ""), nil) {
			return
		}
		for _, event := range work(ctx, turn, word, answer) {
			if !yield(event, nil) {
				return
			}
		}
	}
}

func (echo) Cancel(_ context.Context, turn *a2asrv.ExecutorContext) events {
	return func(yield func(a2a.Event, error) bool) {
		fmt.Println("canceled", turn.TaskID)
		yield(status(turn, a2a.TaskStateCanceled, ""), nil)
	}
}

func newCard(url string) *a2a.AgentCard {
	return &a2a.AgentCard{
		Name:        "echo",
		Description: "Echoes its input.",
		Version:     "1.0.0",
		SupportedInterfaces: []*a2a.AgentInterface{
			a2a.NewAgentInterface(url+"/", a2a.TransportProtocolJSONRPC),
			a2a.NewAgentInterface(url+"/rest", a2a.TransportProtocolHTTPJSON),
		},
		Capabilities:       a2a.AgentCapabilities{Streaming: true, PushNotifications: true},
		DefaultInputModes:  []string{"text/plain"},
		DefaultOutputModes: []string{"text/plain"},
		Skills: []a2a.AgentSkill{
			{ID: "echo", Name: "echo", Description: "Echo text.", Tags: []string{"test"}},
		},
	}
}

func newHandler() a2asrv.RequestHandler {
	// The store lists tasks only for a named user, and this agent has no sign-in.
	everyone := func(context.Context) (string, error) { return "everyone", nil }
	tasks := taskstore.NewInMemory(&taskstore.InMemoryStoreConfig{Authenticator: everyone})
	// Its callers, and so their webhooks, are on loopback.
	sender := push.NewHTTPPushSender(&push.HTTPSenderConfig{AllowPrivateNetworks: true})
	return a2asrv.NewHandler(echo{},
		a2asrv.WithTaskStore(tasks),
		a2asrv.WithPushNotifications(push.NewInMemoryStore(), sender))
}

// serveGRPC gives the card that prefers it.
func serveGRPC(handler a2asrv.RequestHandler, card a2a.AgentCard) *a2a.AgentCard {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	server := grpc.NewServer()
	a2agrpc.NewHandler(handler).RegisterWith(server)
	go func() { log.Fatal(server.Serve(listener)) }()
	own := a2a.NewAgentInterface(listener.Addr().String(), a2a.TransportProtocolGRPC)
	card.SupportedInterfaces = append([]*a2a.AgentInterface{own}, card.SupportedInterfaces...)
	return &card
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: agent PORT")
	}
	address := "127.0.0.1:" + os.Args[1]
	card := newCard("http://" + address)
	handler := newHandler()
	http.Handle(a2asrv.WellKnownAgentCardPath, a2asrv.NewStaticAgentCardHandler(card))
	grpcCard := serveGRPC(handler, *card)
	http.Handle("/grpc"+a2asrv.WellKnownAgentCardPath, a2asrv.NewStaticAgentCardHandler(grpcCard))
	http.Handle("/rest/", http.StripPrefix("/rest", a2asrv.NewRESTHandler(handler)))
	http.Handle("/{$}", a2asrv.NewJSONRPCHandler(handler))
	log.Fatal(http.ListenAndServe(address, nil))
}
