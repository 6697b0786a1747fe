package readiness

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var pasted = map[string]string{
	`--for=condition=Ready`:                                   "have Ready=True",
	`--for 'condition=Ready=false'`:                           "have Ready=false",
	`"--for=Condition=www.example.com/feature-1"`:             "have www.example.com/feature-1=True",
	`--for=jsonpath='{.status.phase}'=Running`:                "have {.status.phase}=Running",
	`jsonpath={.status.phase}="Not Ready"`:                    "have {.status.phase}=Not Ready",
	`jsonpath=.status.note=it's`:                              "have .status.note=it's",
	`jsonpath='{.c[?(@.type=='Ready')].status}'=True`:         "have {.c[?(@.type=='Ready')].status}=True",
	`--for="jsonpath={.c[?(@.type==\"Ready\")].status}=True"`: `have {.c[?(@.type=="Ready")].status}=True`,
	`jsonpath={.c[?(@.n>=2)].name}`:                           "have {.c[?(@.n>=2)].name}",
	` CREATE `:                                                "exist",
}

func TestParseWaitFor(t *testing.T) {
	for text, goal := range pasted {
		assert.Equal(t, "to "+goal, waitFor(t, text).Goal(false), text)
	}
	for text, want := range map[string]error{
		"Ready": errWaitFor, "condition=": errWaitFor, "condition=Ready=": errWaitFor, "condition=Ready!=True": errWaitFor, "create=true": errWaitFor,
		"jsonpath={.a}=": errNoValue, `jsonpath={.a}=""`: errNoValue, "jsonpath={.a}==1": errCompare, "jsonpath={.a}>=1": errCompare, "jsonpath={.a}!=1": errCompare,
	} {
		_, err := ParseWaitFor(text)
		assert.Equal(t, want, err, text)
	}
	for _, text := range []string{"jsonpath={.a", "jsonpath=", "jsonpath={}=1", "jsonpath={.a}>1"} {
		_, err := ParseWaitFor(text)
		assert.ErrorContains(t, err, "has a path that ", text)
	}
	assert.True(t, IsDelete(`--for="Delete"`))
}

func TestParseCondition(t *testing.T) {
	for text, goal := range map[string]string{"Ready": "Ready=True", "Ready = False": "Ready=False", "--for=condition=Ready": "Ready=True"} {
		criterion, err := ParseCondition(text)
		require.NoError(t, err)
		assert.Equal(t, "have "+goal, criterion.goal)
	}
	for _, text := range []string{"=True", "Ready=", "Ready==True", "jsonpath={.a}", "''"} {
		_, err := ParseCondition(text)
		assert.Equal(t, errCondition, err, text)
	}
}

func TestSeveralConditionsInOneAreRefused(t *testing.T) {
	for _, text := range []string{
		"failed,complete", "Failed, Complete", "Failed|Complete", "Ready && Synced", "Ready;Synced", "Failed OR Complete",
		"Ready=True,Unknown", "Ready=True,Synced=True", "Ready --for=condition=Synced",
	} {
		_, err := ParseCondition(text)
		assert.Equal(t, errSeveral, err, text)
		_, err = ParseWaitFor("condition=" + text)
		assert.Equal(t, errSeveral, err, text)
	}
	assert.Equal(t, "to have {.spec.hosts}=a,b", waitFor(t, "jsonpath={.spec.hosts}=a,b").Goal(false))
}

func TestQuotingChangesNothing(t *testing.T) {
	quotes := rapid.SampledFrom([]string{"", "'", `"`})
	rapid.Check(t, func(t *rapid.T) {
		path := rapid.StringMatching(`\{(\.[a-z]{1,4}(\[[0*]\]|\[\?\(@\.x[!=]="[a-z= ]{1,3}"\)\])?){1,3}\}`).Draw(t, "path")
		value, quote := rapid.StringMatching(`[A-Za-z0-9][A-Za-z0-9=./-]{0,6}`).Draw(t, "value"), quotes.Draw(t, "quote")
		form := rapid.SampledFrom([]string{
			"%[3]sjsonpath=%[1]s=%[2]s%[3]s", "--for=%[3]sjsonpath=%[1]s=%[2]s%[3]s", "--for jsonpath=%[3]s%[1]s%[3]s=%[3]s%[2]s%[3]s",
		}).Draw(t, "form")
		criterion, err := ParseWaitFor(fmt.Sprintf(form, path, value, quote))
		require.NoError(t, err)
		require.Equal(t, "have "+path+"="+value, criterion.goal)
	})
}

func FuzzParseWaitFor(f *testing.F) {
	for text := range pasted {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(string) (Criterion, error){ParseWaitFor, ParseCondition} {
			if criterion, err := parse(text); err == nil && !criterion.existence {
				require.Equal(t, Waiting, judge(t, Rules{Criteria: []Criterion{criterion}}, "{}").Outcome, "nothing holds of an empty object")
			}
		}
	})
}
