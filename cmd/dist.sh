#!/usr/bin/env bash
# Packs the plugin, the wheel and the npm tarball into the given folder. Run it as `make dist`.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$(tests/tools/install.sh --dir)
mkdir -p "$1"
dist=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -f "$dist"/pulumi-resource-wait-*.tar.gz "$dist"/pulumi_wait-*.whl "$dist"/pulumi-wait-*.tgz

case ${PLATFORMS:-} in
"") platforms=$(go env GOOS)-$(go env GOARCH) ;;
all) platforms=$(echo {linux,darwin,windows}-{amd64,arm64}) ;;
*) platforms=$PLATFORMS ;;
esac

# The archives have the names that Pulumi looks for on a download server.
for platform in $platforms; do
	mkdir "$work/$platform"
	GOOS=${platform%-*} GOARCH=${platform#*-} go build -buildvcs=false -ldflags "$LDFLAGS" -o "$work/$platform/" ./cmd/pulumi-resource-wait
	(cd "$work/$platform" && tar -czf "$dist/pulumi-resource-wait-v$VERSION-$platform.tar.gz" pulumi-resource-wait*)
done

# Both SDKs are built in a copy, because their tools write beside the source.
cp -R sdk/python sdk/nodejs "$work/"
rm -rf "$work"/python/{build,*.egg-info} "$work"/nodejs/{bin,node_modules} # Left by an install in place.
"$tools/python/bin/python" -m pip wheel --quiet --disable-pip-version-check \
	--no-index --no-deps --no-build-isolation --wheel-dir "$dist" "$work/python"
(
	cd "$work/nodejs"
	PATH=$tools/node/bin:$PATH
	ln -s "$tools/node-packages/node_modules" .
	node_modules/.bin/tsc
	cp package.json README.md bin/
	npm pack --silent --pack-destination "$dist" ./bin >/dev/null
)

cd "$dist"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" pulumi-resource-wait-*.tar.gz pulumi_wait-*.whl pulumi-wait-*.tgz | tee checksums.txt
