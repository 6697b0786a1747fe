#!/usr/bin/env bash
# Packs the plugin, the schema, the wheel and the npm tarball into the given folder. Run it as `make dist`.
set -euo pipefail
cd "$(dirname "$0")/.."

# The address goes into linker flags and generated source, so only plain characters will do.
url=${DOWNLOAD_URL:-}
url=${url%/}
segment='[A-Za-z0-9._~%+-]+'
host='[A-Za-z0-9.-]+(:[0-9]+)?'
folder="^https?://$host(/$segment)*$"
repository="^github://$host/$segment/$segment$"
if [[ -n $url ]]; then
	if [[ ! $url =~ $folder && ! $url =~ $repository || $url =~ ^[a-z]+://github\.com/$segment/$segment$ ]]; then
		echo "DOWNLOAD_URL must be a folder such as https://downloads.example.com/wait, or github://api.github.com/OWNER/REPOSITORY," \
			"with no login and no query" >&2
		exit 2
	fi
	LDFLAGS+=" -X github.com/pulumi-wait/pulumi-wait/provider.downloadURL=$url"
fi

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

# The SDKs are generated anew, since they hold the address, and their tools write beside the source.
go run -ldflags "$LDFLAGS" ./cmd/gen -out "$work"
cp "$work/schema.json" "$dist/"
"$tools/python/bin/python" -m pip wheel --quiet --disable-pip-version-check \
	--no-index --no-deps --no-build-isolation --wheel-dir "$dist" "$work/sdk/python"
(
	cd "$work/sdk/nodejs"
	PATH=$tools/node/bin:$PATH
	ln -s "$tools/node-packages/node_modules" .
	node_modules/.bin/tsc
	cp package.json README.md bin/
	npm pack --silent --pack-destination "$dist" ./bin >/dev/null
)

cd "$dist"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" pulumi-resource-wait-*.tar.gz pulumi_wait-*.whl pulumi-wait-*.tgz schema.json | tee checksums.txt
