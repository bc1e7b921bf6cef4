package jobs

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func newRunner() *Runner { return &Runner{Log: slog.New(slog.DiscardHandler)} }

func untilCancelled(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestRunRefusesASecondJobAndTakesCancellingForNoError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, result := newRunner(), make(chan error)
		go func() { result <- r.Run(t.Context(), untilCancelled) }()
		synctest.Wait()
		if err := r.Run(t.Context(), untilCancelled); !errors.Is(err, ErrBusy) || !r.Status().Running {
			t.Errorf("the second job gave %v, with %+v", err, r.Status())
		}
		r.Cancel()
		if err := <-result; err != nil || r.Status().Running {
			t.Errorf("the first job gave %v, with %+v", err, r.Status())
		}
	})
}

func TestAStartedJobWaitsForTheOneThatItReplaces(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRunner()
		var order []string
		r.Start(t.Context(), func(ctx context.Context) error {
			<-ctx.Done()
			time.Sleep(time.Second)
			order = append(order, "first")
			return ctx.Err()
		})
		r.Start(t.Context(), func(context.Context) error {
			order = append(order, "second")
			r.Report("Counting", 2, 3)
			return nil
		})
		time.Sleep(time.Minute)
		if status := r.Status(); status != (Status{Done: 2, Total: 3}) || !slices.Equal(order, []string{"first", "second"}) {
			t.Errorf("%v, with %+v", order, status)
		}
	})
}

func TestARepeatedJobShowsAPanicAsItsProblemAndGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, rounds := newRunner(), 0
		r.Repeat(t.Context(), time.Minute, func(context.Context) error {
			rounds++
			if rounds == 1 {
				panic("a slip")
			}
			return nil
		})
		synctest.Wait()
		first := r.Status().Problem
		time.Sleep(90 * time.Second)
		r.Stop()
		if !strings.Contains(first, "a slip") || rounds != 2 || r.Status() != (Status{}) {
			t.Errorf("%q, and then %+v after %d rounds", first, r.Status(), rounds)
		}
	})
}
