package llm

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"

	"quorum/backend/base/fault"
	"quorum/backend/base/secrets"
)

// Memory keeps replies, and what has been learnt about models, from one run to the next.
type Memory interface {
	Recall(ctx context.Context, key string) (string, bool)
	Remember(ctx context.Context, key, value string) error
}

// Options shape a session.
type Options struct {
	Memory Memory
	Retry  RetryPolicy
	// Concurrency is the most calls in flight.
	Concurrency int
	// Price is nil if unknown. MaxCost is nil for no cap.
	Price   *Price
	MaxCost *float64
	// Fresh asks again what the cache could answer.
	Fresh bool
	// Record is told of each call that was paid for.
	Record func(context.Context, Prompt, Reply) error
}

// Session is a model with all its layers, from the outside in: cache, limit, cost, retry.
// Once one call meets a halting error, every later one gets that error at once.
type Session struct {
	endpoint Endpoint
	options  Options
	next     Model
	slots    chan struct{}

	mu              sync.Mutex
	settled         *sync.Cond
	spent, reserved float64
	inFlight        int
	halted          error
}

// Open checks the settings. It makes no call.
func Open(endpoint Endpoint, options Options) (*Session, error) {
	if err := endpoint.Check(); err != nil {
		return nil, err
	}
	if endpoint.Model == "" {
		return nil, fault.WithRemedy(fault.New(fault.Invalid, "llm.model is not set"),
			fault.OpenSettings, "`quorum config --models` lists those that the server has")
	}
	if options.MaxCost != nil && options.Price == nil {
		return nil, fault.New(
			fault.Invalid,
			"the price of %s is unknown, so a cap on cost cannot be kept; set llm.prices to %s=INPUT/OUTPUT, in dollars for a million tokens",
			endpoint.Model,
			endpoint.Model,
		)
	}
	c, err := newClient(endpoint, &transport{endpoint, options.Memory})
	if err != nil {
		return nil, err
	}
	alive := func(ctx context.Context) bool {
		_, _ = ListModels(ctx, endpoint) // any answer, even a refusal, shows life
		return ctx.Err() == nil
	}
	s := &Session{
		endpoint: endpoint,
		options:  options,
		next:     newRetrying(c, options.Retry, alive),
		slots:    make(chan struct{}, options.Concurrency),
	}
	s.settled = sync.NewCond(&s.mu)
	return s, nil
}

// Halted is the error that ended the session, if one has.
func (s *Session) Halted() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.halted
}

// Ask answers from the cache if it can. A new reply is saved at once, even if ctx has just ended, since it is paid for.
func (s *Session) Ask(ctx context.Context, prompt Prompt) (Reply, error) {
	digest := sha256.Sum256([]byte(s.endpoint.Engine() + "\x00" + prompt.Key))
	key := "reply " + hex.EncodeToString(digest[:])
	if !s.options.Fresh {
		if text, known := s.options.Memory.Recall(ctx, key); known && prompt.Check(text) == nil {
			return Reply{Text: text, Cached: true, Cost: new(0.0)}, nil
		}
	}
	select {
	case <-ctx.Done():
		return Reply{}, ctx.Err()
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	}
	reply, err := s.metered(ctx, prompt)
	if err != nil {
		return reply, err
	}
	ctx = context.WithoutCancel(ctx)
	reply.Text = secrets.MaskLines(reply.Text)
	err = s.options.Record(ctx, prompt, reply)
	if err == nil && prompt.Check(reply.Text) == nil {
		err = s.options.Memory.Remember(ctx, key, reply.Text)
	}
	return reply, err
}

// metered sets aside the most that a call can cost before making it, so that calls in flight cannot pass the cap together.
func (s *Session) metered(ctx context.Context, prompt Prompt) (Reply, error) {
	// Code takes more tokens than the estimate of four characters each.
	const margin = 2
	worst, limit := 0.0, s.options.MaxCost
	if limit != nil {
		worst = *s.options.Price.Cost(Usage{Input: margin * prompt.tokens(), Output: prompt.MaxTokens})
	}
	s.mu.Lock()
	for limit != nil && s.halted == nil && s.spent+s.reserved+worst > *limit {
		if s.inFlight == 0 {
			s.halted = &Error{Kind: Halting, Message: fmt.Sprintf("the next call could pass the cap of $%v, with $%.4f spent", *limit, s.spent)}
		} else {
			s.settled.Wait()
		}
	}
	if s.halted != nil {
		defer s.mu.Unlock()
		return Reply{}, s.halted
	}
	s.reserved, s.inFlight = s.reserved+worst, s.inFlight+1
	s.mu.Unlock()

	reply, err := s.next.Ask(ctx, prompt)

	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.settled.Broadcast()
	s.reserved, s.inFlight = s.reserved-worst, s.inFlight-1
	reply.Cost = s.options.Price.Cost(reply.Usage)
	if reply.Cost != nil {
		s.spent += *reply.Cost
	}
	if failure, ok := errors.AsType[*Error](err); ok && failure.Kind == Halting && s.halted == nil {
		s.halted = failure
	}
	return reply, err
}
