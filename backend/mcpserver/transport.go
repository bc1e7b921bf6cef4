package mcpserver

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// patientTransport answers all that was asked before its input ended, so that a script can pipe requests in.
type patientTransport struct {
	input  io.Reader
	output io.Writer
}

func (t patientTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	streams := &mcp.IOTransport{Reader: io.NopCloser(t.input), Writer: unclosed{t.output}}
	connection, err := streams.Connect(ctx)
	return &patientConnection{Connection: connection}, err
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

type patientConnection struct {
	mcp.Connection
	unanswered atomic.Int64
}

func (c *patientConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	const pause, longestWait = 10 * time.Millisecond, time.Minute
	message, err := c.Connection.Read(ctx)
	if request, isRequest := message.(*jsonrpc.Request); isRequest && request.IsCall() && request.Method != "subscriptions/listen" {
		c.unanswered.Add(1)
	}
	for waited := time.Duration(0); errors.Is(err, io.EOF) && c.unanswered.Load() > 0 && waited < longestWait && ctx.Err() == nil; waited += pause {
		time.Sleep(pause)
	}
	return message, err
}

func (c *patientConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	if _, isAnswer := message.(*jsonrpc.Response); isAnswer {
		defer c.unanswered.Add(-1)
	}
	return c.Connection.Write(ctx, message)
}
