package llm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"

	"quorum/backend/base/fault"
	"quorum/backend/base/secrets"
	"quorum/backend/llm/prices"

	"github.com/samber/lo"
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
	Room   ReplyRoom
	// Concurrency is the most calls in flight.
	Concurrency int
	// Price is nil if unknown. MaxCost is nil for no cap.
	Price   *prices.Price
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
	prefixes prefixes

	mu              sync.Mutex
	settled         *sync.Cond
	spent, reserved float64
	inFlight        int
	halted          error
	room            ReplyRoom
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
			"the price of %s is unknown, so a cap on cost cannot be kept; run `quorum config --update-prices`, "+
				"or set llm.prices to %s=INPUT/OUTPUT, in dollars for a million tokens",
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
		prefixes: prefixes{sent: map[string]sentPrefix{}},
		room:     options.Room,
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

// Halt makes every later call fail with a cause, unless there is one already.
func (s *Session) Halt(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.halted = cmp.Or(s.halted, cause)
}

// Ask answers from the cache if it can. A new reply is saved at once, even if ctx has just ended, since it is paid for.
func (s *Session) Ask(ctx context.Context, prompt Prompt) (Reply, error) {
	if s.endpoint.Temperature != 0 {
		prompt.Key += fmt.Sprint(" at ", s.endpoint.Temperature)
	}
	digest := sha256.Sum256([]byte(s.endpoint.Engine() + "\x00" + prompt.Key))
	key := "reply " + hex.EncodeToString(digest[:])
	if !s.options.Fresh {
		if text, known := s.options.Memory.Recall(ctx, key); known && prompt.Check(text) == nil {
			return Reply{Text: text, Cached: true, Cost: new(0.0)}, nil
		}
	}
	defer s.prefixes.wait(ctx, prompt)()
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
	reply.Refusal = secrets.Mask(reply.Refusal)
	ctx = context.WithoutCancel(ctx)
	reply.Text = secrets.MaskLines(reply.Text)
	err = s.options.Record(ctx, prompt, reply)
	if err == nil && prompt.Check(reply.Text) == nil {
		err = s.options.Memory.Remember(ctx, key, reply.Text)
	}
	return reply, err
}

// metered makes a call under the cap. If the limit that Quorum chose is too high for the model, it tries a lower one.
func (s *Session) metered(ctx context.Context, prompt Prompt) (Reply, error) {
	for {
		reserved, err := s.reserve(&prompt)
		if err != nil {
			return Reply{}, err
		}
		reply, err := s.next.Ask(ctx, prompt)
		failure, _ := errors.AsType[*Error](err)
		nextLimit := s.settle(reserved, prompt, &reply, failure)
		if failure == nil || failure.Kind != LimitTooHigh || nextLimit >= prompt.MaxTokens {
			return reply, err
		}
	}
}

// reserve gives a prompt its limit, and sets aside the most that it can cost, so that calls in flight cannot pass the cap together.
func (s *Session) reserve(prompt *Prompt) (worst float64, err error) {
	// Code takes more tokens than the estimate of four characters each.
	const margin = 2
	s.mu.Lock()
	defer s.mu.Unlock()
	prompt.MaxTokens, prompt.Effort = s.room.Limit(), s.room.Effort
	for limit := s.options.MaxCost; limit != nil && s.halted == nil; {
		worst = *s.options.Price.Cost(prices.Usage{Input: margin * prompt.tokens(), Output: prompt.MaxTokens})
		if s.spent+s.reserved+worst <= *limit {
			break
		}
		switch {
		case s.inFlight > 0:
			s.settled.Wait()
		case !s.room.isFixed() && prompt.MaxTokens > UsualMaxTokens:
			prompt.MaxTokens, prompt.Effort = max(UsualMaxTokens, prompt.MaxTokens/2), Low
		default:
			s.halted = &Error{Kind: Halting, Message: fmt.Sprintf("the next call could pass the cap of $%v, with $%.4f spent", *limit, s.spent)}
		}
	}
	if s.halted != nil {
		return 0, s.halted
	}
	s.reserved, s.inFlight = s.reserved+worst, s.inFlight+1
	return worst, nil
}

// settle prices a call that has ended. It returns the limit for the next.
func (s *Session) settle(reserved float64, prompt Prompt, reply *Reply, failure *Error) (nextLimit int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.settled.Broadcast()
	s.reserved, s.inFlight = s.reserved-reserved, s.inFlight-1
	reply.Cost = s.options.Price.Cost(reply.Usage)
	s.spent += lo.FromPtr(reply.Cost)
	if reply.isRemote && lo.FromPtr(reply.Cost) == 0 {
		reply.Cost = nil
	}
	if failure != nil && failure.Kind == Halting && s.halted == nil {
		s.halted = failure
	}
	s.room = s.room.after(prompt, *reply, failure)
	return s.room.Limit()
}
