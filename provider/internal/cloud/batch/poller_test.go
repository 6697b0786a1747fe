package batch_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await/awaittest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
)

// cloud answers every key with the number of the round, counted from 1.
type cloud struct {
	*batch.Poller[int, int]
	// delays and rests are by round number.
	delays map[int]time.Duration
	rests  map[int]time.Duration

	mu        sync.Mutex
	rounds    [][]int
	cancelled int
}

func newCloud() *cloud {
	c := &cloud{}
	c.Poller = batch.NewPoller(c.fetch)
	return c
}

func (c *cloud) fetch(ctx context.Context, keys []int) (map[int]batch.Answer[int], batch.Rest) {
	c.mu.Lock()
	c.rounds = append(c.rounds, slices.Sorted(slices.Values(keys)))
	round := len(c.rounds)
	c.mu.Unlock()
	select {
	case <-time.After(c.delays[round]):
	case <-ctx.Done():
		c.mu.Lock()
		c.cancelled++
		c.mu.Unlock()
	}
	answers := map[int]batch.Answer[int]{}
	for _, key := range keys {
		answers[key] = batch.Answer[int]{Value: round}
	}
	return answers, batch.Rest{Length: c.rests[round], Reason: "resting"}
}

func (c *cloud) seen() (rounds [][]int, cancelled int) {
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.rounds), c.cancelled
}

func (c *cloud) count() int {
	rounds, _ := c.seen()
	return len(rounds)
}

// wait passes on the first answer from the given round or a later one.
func (c *cloud) wait(t *testing.T, key, passingRound int, options await.Options) *awaittest.Run[int] {
	return awaittest.Start(t, options, func(life context.Context) await.Source[int] {
		changes := await.NewSignal()
		subscription := c.Subscribe(life, key, changes)
		return await.Source[int]{Changes: changes, Observe: func(ctx context.Context) await.Observation[int] {
			return batch.Judge(subscription.Look(ctx), func(round int) await.Observation[int] {
				if round < passingRound {
					return await.Observation[int]{Finding: await.Pending.Says("not yet")}
				}
				return await.Observation[int]{Finding: await.Ready.Says("ready"), Result: round}
			})
		}}
	})
}

const never = 1 << 30

func TestALoneWaitIsNotHeld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		assert.Zero(t, newCloud().wait(t, 1, 1, await.Options{}).Passes().Waited)
	})
}

func TestWaitsThatStartApartFallIntoStep(t *testing.T) {
	for _, apart := range []time.Duration{0, time.Millisecond, 20 * time.Millisecond, 75 * time.Millisecond} {
		t.Run(apart.String(), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := newCloud()
				for key := range 64 {
					c.wait(t, key, never, await.Options{})
					time.Sleep(apart)
				}
				time.Sleep(20 * time.Second)
				rounds, _ := c.seen()
				assert.LessOrEqual(t, len(rounds), 40)
				assert.GreaterOrEqual(t, len(rounds), 20)
				assert.Len(t, rounds[len(rounds)-1], 64)
			})
		})
	}
}

func TestANewWaitTakesNoAnswerToAnEarlierRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCloud()
		c.delays = map[int]time.Duration{1: 100 * time.Millisecond}
		first := c.wait(t, 7, 1, await.Options{})
		time.Sleep(time.Millisecond)
		second := c.wait(t, 7, 1, await.Options{})

		assert.Equal(t, 1, first.Passes().Result)
		assert.Equal(t, 2, second.Passes().Result)
		assert.Equal(t, 249*time.Millisecond, second.Passes().Waited)
	})
}

func TestStableForEndsWithARequestSentAfterIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCloud()
		c.delays = map[int]time.Duration{2: 2 * time.Second}
		steady := c.wait(t, 1, 1, await.Options{Timeout: time.Minute, StableFor: time.Second})
		time.Sleep(500 * time.Millisecond)
		c.wait(t, 2, 1, await.Options{Timeout: time.Minute})
		assert.Equal(t, 3, steady.Passes().Result, "round 2 was on its way when the second ended")
	})
}

func TestAHungRoundHoldsUpNoNewWaitAndItsLateAnswerIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCloud()
		c.delays = map[int]time.Duration{1: 5 * time.Second}
		old := c.Subscribe(t.Context(), 1, await.NewSignal())
		answers := make(chan int, 1)
		go func() { answers <- old.Look(t.Context()).Value }()
		time.Sleep(time.Second)

		assert.Zero(t, c.wait(t, 2, 1, await.Options{}).Passes().Waited)
		assert.Equal(t, 2, <-answers)
		time.Sleep(10 * time.Second)
		assert.Equal(t, 3, old.Look(t.Context()).Value)
	})
}

func TestTheFastestWaitSetsThePaceWhileItLasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCloud()
		slow := c.wait(t, 1, 6, await.Options{PollInterval: time.Minute})
		synctest.Wait()
		c.wait(t, 2, 5, await.Options{PollInterval: 500 * time.Millisecond}).Passes()

		assert.Equal(t, time.Minute+1750*time.Millisecond, slow.Passes().Waited)
		rounds, _ := c.seen()
		assert.Equal(t, [][]int{{1}, {1, 2}, {1, 2}, {1, 2}, {1, 2}, {1}}, rounds)
	})
}

func TestOneWaitsEndLeavesTheRequestToTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCloud()
		c.delays = map[int]time.Duration{2: 3 * time.Second, 3: time.Hour}
		asker := c.wait(t, 1, never, await.Options{})
		synctest.Wait()
		other := c.wait(t, 2, 2, await.Options{})
		time.Sleep(2 * time.Second)
		asker.Cancel()

		assert.Equal(t, 3250*time.Millisecond, other.Passes().Waited)
		_, cancelled := c.seen()
		assert.Zero(t, cancelled)

		last := c.wait(t, 3, never, await.Options{})
		time.Sleep(time.Second)
		last.Cancel()
		_, cancelled = c.seen()
		assert.Equal(t, 1, cancelled, "a request that nobody needs is abandoned")
	})
}

func TestARestHoldsForEveryWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCloud()
		c.rests = map[int]time.Duration{1: 30 * time.Second}
		first := c.wait(t, 1, 2, await.Options{PollInterval: 100 * time.Millisecond})
		time.Sleep(10 * time.Second)

		refused := batch.Judge(c.Subscribe(t.Context(), 3, await.NewSignal()).Look(t.Context()), func(int) await.Observation[int] {
			return await.Observation[int]{}
		})
		assert.Equal(t, await.Finding{State: await.Unreachable, Summary: "resting", RetryAfter: 20 * time.Second}, refused.Finding)

		late := c.wait(t, 2, 2, await.Options{})
		assert.Equal(t, 30*time.Second, first.Passes().Waited)
		assert.Equal(t, 20*time.Second, late.Passes().Waited)
		assert.Equal(t, 2, c.count())
	})
}

func TestARestStopsARoundThatWasAlreadyDue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCloud()
		c.delays, c.rests = map[int]time.Duration{1: 200 * time.Millisecond}, map[int]time.Duration{1: 9 * time.Second}
		c.wait(t, 1, never, await.Options{})
		time.Sleep(100 * time.Millisecond)
		c.wait(t, 2, never, await.Options{})
		time.Sleep(9 * time.Second)
		assert.Equal(t, 1, c.count())
	})
}

func TestOtherSignalsBuyNoMoreThanARoundASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, changes := newCloud(), await.NewSignal()
		subscription := c.Subscribe(t.Context(), 1, changes)
		_, answered := subscription.LookUnlessChanged(t.Context())
		require.True(t, answered)

		start := time.Now()
		time.AfterFunc(400*time.Millisecond, changes.Notify)
		_, answered = subscription.LookUnlessChanged(t.Context())
		assert.False(t, answered)
		assert.Equal(t, 400*time.Millisecond, time.Since(start))

		answer, _ := subscription.LookUnlessChanged(t.Context())
		assert.Equal(t, 2, answer.Value)
		assert.Equal(t, time.Second, time.Since(start))
	})
}

func TestAFirstLookBringsALaterRoundForward(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCloud()
		subscription := c.Subscribe(t.Context(), 1, await.NewSignal())
		subscription.LookUnlessChanged(t.Context())
		go subscription.LookUnlessChanged(t.Context())
		synctest.Wait()
		assert.Equal(t, 250*time.Millisecond, c.wait(t, 2, 1, await.Options{}).Passes().Waited)
	})
}

func TestAPanicFailsOnlyTheWaitsOfItsRound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCloud()
		c.Poller = batch.NewPoller(func(ctx context.Context, keys []int) (map[int]batch.Answer[int], batch.Rest) {
			if slices.Contains(keys, 13) {
				panic("a bug in a client")
			}
			return c.fetch(ctx, keys)
		})
		elsewhere := newCloud().wait(t, 1, 3, await.Options{})
		failure := c.wait(t, 13, 1, await.Options{}).Fails("gave up after 0s", "a bug in a client")
		assert.Equal(t, await.Crashed, failure.State)
		elsewhere.Passes()
		c.wait(t, 1, 1, await.Options{}).Passes()
	})
}
