// Package cli drives the real Pulumi CLI on a throwaway project, with a file backend and an environment
// that holds nothing of the caller's. A CLI run costs about a second, so whatever can be done on files
// (creating the stack, setting configuration, reading state) is.
package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/offline"
)

// StackName is the name of every project's one stack.
const StackName = "test"

// Project is a Pulumi project with one stack.
type Project struct {
	// Name is the project's name, and Dir holds its Pulumi.yaml.
	Name, Dir string

	scratch string
	pulumi  string
	env     map[string]string
	config  map[string]any
}

// New creates a YAML project named "test" under the empty folder scratch, with the plugin installed.
func New(scratch string) (*Project, error) {
	p, err := NewBare(scratch, "")
	if err != nil {
		return nil, err
	}
	return p, p.installBuiltPlugin()
}

// NewFrom is New for a copy of the project in the folder source.
func NewFrom(scratch, source string) (*Project, error) {
	p, err := NewBare(scratch, source)
	if err != nil {
		return nil, err
	}
	return p, p.installBuiltPlugin()
}

// NewBare is New, or NewFrom if source is not empty, with no plugin installed.
func NewBare(scratch, source string) (*Project, error) {
	pulumi, err := sandbox.Find("pulumi")
	if err != nil {
		return nil, err
	}
	p := &Project{Name: "test", Dir: filepath.Join(scratch, "project"), scratch: scratch, pulumi: pulumi, config: map[string]any{}}
	p.env = map[string]string{
		"PATH": filepath.Dir(pulumi) + ":/usr/bin:/bin",
		"HOME": filepath.Join(scratch, "home"),
		"USER": "sandbox",

		"PULUMI_HOME":                                 filepath.Join(scratch, "home", ".pulumi"),
		"PULUMI_BACKEND_URL":                          "file://" + filepath.Join(scratch, "backend"),
		"PULUMI_CONFIG_PASSPHRASE":                    Passphrase,
		"PULUMI_STACK":                                StackName,
		"PULUMI_API":                                  offline.Nowhere,
		"PULUMI_DEBUG_COMMANDS":                       "true", // For --event-log.
		"PULUMI_SKIP_UPDATE_CHECK":                    "true",
		"PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
		"PULUMI_DISABLE_REGISTRY_RESOLVE":             "true",

		"AWS_ACCESS_KEY_ID":     "AKIDSANDBOX",
		"AWS_SECRET_ACCESS_KEY": "sandbox-secret-key",
		"AWS_REGION":            "us-east-1",
		// The AWS SDK ignores AWS_ENDPOINT_URL for a profile's role. Go never sends loopback traffic to a proxy.
		"AWS_ENDPOINT_URL_STS": offline.Nowhere,
		"HTTPS_PROXY":          offline.Nowhere,
	}
	maps.Copy(p.env, offline.Variables())
	if source == "" {
		err = p.SetProgram("")
	} else {
		err = p.copyFrom(source)
	}
	if err != nil {
		return nil, err
	}
	return p, p.createStack()
}

// SetProgram replaces Pulumi.yaml with the given sections (resources, outputs and so on). Leading tabs are dropped.
func (p *Project) SetProgram(sections string) error {
	return writeFile(filepath.Join(p.Dir, "Pulumi.yaml"), "name: "+p.Name+"\nruntime: yaml\n"+sandbox.Untab(sections)+"\n")
}

// Setenv sets a variable for later runs. An empty value removes it.
func (p *Project) Setenv(name, value string) {
	if value == "" {
		delete(p.env, name)
	} else {
		p.env[name] = value
	}
}

// Getenv returns a variable of the project's environment.
func (p *Project) Getenv(name string) string { return p.env[name] }

// Env returns a copy of the whole environment.
func (p *Project) Env() map[string]string { return maps.Clone(p.env) }

// SetConfig sets a key such as "wait:namespace", or the project's own if it has no colon. Nil removes it.
func (p *Project) SetConfig(key string, value any) error {
	if !strings.Contains(key, ":") {
		key = p.Name + ":" + key
	}
	if value == nil {
		delete(p.config, key)
	} else {
		p.config[key] = value
	}
	return p.writeSettings()
}

// SetSecret is SetConfig for an encrypted value.
func (p *Project) SetSecret(key, value string) error {
	ciphertext, err := crypter().EncryptValue(context.Background(), value)
	if err != nil {
		return err
	}
	return p.SetConfig(key, map[string]string{"secure": ciphertext})
}

func (p *Project) installBuiltPlugin() error {
	plugin, err := Plugin()
	if err != nil {
		return err
	}
	return p.InstallPlugin(plugin, Version)
}

func (p *Project) copyFrom(source string) error {
	if err := os.CopyFS(p.Dir, os.DirFS(source)); err != nil {
		return err
	}
	text, err := os.ReadFile(filepath.Join(p.Dir, "Pulumi.yaml"))
	if err != nil {
		return err
	}
	var project struct{ Name string }
	err = yaml.Unmarshal(text, &project)
	p.Name = project.Name
	return err
}

// createStack leaves the files that `pulumi stack init` would.
func (p *Project) createStack() error {
	if err := os.MkdirAll(p.Getenv("PULUMI_HOME"), 0o755); err != nil {
		return err
	}
	if err := writeFile(filepath.Join(p.scratch, "backend", ".pulumi", "meta.yaml"), "version: 1\n"); err != nil {
		return err
	}
	empty := fmt.Sprintf(`{"version": 3, "checkpoint": {"stack": "organization/%s/%s"}}`, p.Name, StackName)
	if err := writeFile(p.checkpointPath(), empty); err != nil {
		return err
	}
	return p.writeSettings()
}

func (p *Project) writeSettings() error {
	salt, err := encryptionSalt()
	if err != nil {
		return err
	}
	text, err := yaml.Marshal(map[string]any{"encryptionsalt": salt, "config": p.config})
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(p.Dir, "Pulumi."+StackName+".yaml"), string(text))
}

func (p *Project) checkpointPath() string {
	return filepath.Join(p.scratch, "backend", ".pulumi", "stacks", p.Name, StackName+".json")
}

func writeFile(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o600)
}
