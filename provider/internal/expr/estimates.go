package expr

import (
	"math"
	"strings"

	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

const (
	// itemSize and entrySize are what a list and a map take for each member, apart from its contents.
	itemSize  = 16
	entrySize = 64
	// maxPrecision is the most digits that cel-go's format puts after a point.
	maxPrecision = 100
)

// estimate says about how many bytes a call will build or walk through. Its arguments have not
// been checked yet, and may be of any type.
type estimate func(args []ref.Val) int64

// estimateFor is nil for a function that builds next to nothing, in a time that its cost bounds.
func estimateFor(function string) estimate {
	switch function {
	case operators.Add, "cel.@mapInsert":
		return concatenated
	case "replace":
		return replaced
	case "split":
		return split
	case "join":
		return joined
	case "lists.range":
		return func(args []ref.Val) int64 { return min(max(intOf(args[0]), 0), maxBuilt) * itemSize }
	case "lowerAscii", "upperAscii", "substring", "trim", "reverse", "strings.quote", "string", "bytes",
		"base64.encode", "base64.encodeUrl", "base64.decode", "base64.decodeUrl",
		"slice", "sort", "@sortByAssociatedKeys", "optional.unwrap", "unwrapOpt":
		return func(args []ref.Val) int64 { return shallowSize(args[0]) }
	case "format":
		return func(args []ref.Val) int64 {
			return walked(args) + maxPrecision*int64(strings.Count(textOf(args[0]), "%"))
		}
	case "flatten", "distinct", "sets.contains", "sets.equivalent", "sets.intersects", "hasOnly", "hasAny", "hasAll", "hasExactly":
		return walked
	case operators.Equals, operators.NotEquals, operators.In:
		return compared
	case "indexOf", "lastIndexOf", "matches":
		// These build nothing, but their cost is the product of two lengths.
		return func([]ref.Val) int64 { return 0 }
	}
	return nil
}

// concatenated leaves out the result of a comprehension, which grows in place.
func concatenated(args []ref.Val) int64 {
	switch args[0].(type) {
	case traits.MutableLister, traits.MutableMapper:
		return shallowSize(args[1])
	}
	return shallowSize(args[0]) + shallowSize(args[1])
}

func replaced(args []ref.Val) int64 {
	text, old := textOf(args[0]), textOf(args[1])
	count := atMost(int64(strings.Count(text, old)), args[3:])
	return int64(len(text)) + count*int64(len(textOf(args[2]))-len(old))
}

func split(args []ref.Val) int64 {
	return itemSize * atMost(int64(strings.Count(textOf(args[0]), textOf(args[1]))+1), args[2:])
}

// atMost applies the optional last argument of replace and split, where a negative one means all.
func atMost(count int64, limit []ref.Val) int64 {
	if len(limit) > 0 && intOf(limit[0]) >= 0 {
		return min(count, intOf(limit[0]))
	}
	return count
}

func joined(args []ref.Val) int64 {
	size := deepSize(args[0], maxBuilt)
	if list, ok := args[0].(traits.Lister); ok && len(args) > 1 {
		size += max(intOf(list.Size())-1, 0) * shallowSize(args[1])
	}
	return size
}

func walked(args []ref.Val) (size int64) {
	for _, arg := range args {
		size += deepSize(arg, maxBuilt)
	}
	return size
}

// compared counts only lists and maps, since a comparison ends with its smaller side.
func compared(args []ref.Val) int64 {
	for _, arg := range args {
		switch arg.(type) {
		case traits.Iterable, *types.Optional:
		default:
			return 0
		}
	}
	// Doubling the bound finds the smaller side without a walk through all of the larger.
	for bound := int64(256); ; bound *= 2 {
		if size := min(deepSize(args[0], bound), deepSize(args[1], bound)); size <= bound || bound >= maxBuilt {
			return size
		}
	}
}

func shallowSize(value ref.Val) int64 {
	switch value := value.(type) {
	case types.String:
		return int64(len(value))
	case types.Bytes:
		return int64(len(value))
	case types.Double:
		// format spells 1e300 in full.
		_, exponent := math.Frexp(float64(value))
		return int64(max(exponent, -exponent) / 3)
	case traits.Mapper:
		return entrySize * intOf(value.Size())
	case traits.Lister:
		return itemSize * intOf(value.Size())
	}
	return 0
}

// deepSize counts a part as often as it occurs: [x, x], nested, is cheap to build and vast to walk.
// It stops once it is past the bound.
func deepSize(value ref.Val, bound int64) int64 {
	if optional, ok := value.(*types.Optional); ok && optional.HasValue() {
		return deepSize(optional.GetValue(), bound)
	}
	size := shallowSize(value)
	container, ok := value.(traits.Iterable)
	if !ok || size > bound {
		return size
	}
	for items := container.Iterator(); size <= bound && items.HasNext() == types.True; {
		item := items.Next()
		size += deepSize(item, bound-size)
		if mapper, ok := value.(traits.Mapper); ok {
			size += deepSize(mapper.Get(item), bound-size)
		}
	}
	return size
}

func textOf(value ref.Val) string {
	text, _ := value.(types.String)
	return string(text)
}

func intOf(value ref.Val) int64 {
	number, _ := value.(types.Int)
	return int64(number)
}
