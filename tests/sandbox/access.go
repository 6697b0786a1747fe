package sandbox

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
)

// Access is one way into a cluster. Copy it and change a field to get another.
type Access struct {
	Server    string
	CA        []byte
	Token     string
	Namespace string // The context's namespace; "default" if empty.
}

// Kubeconfig returns the contents of a kubeconfig whose one context is named "sandbox".
func (a Access) Kubeconfig() string {
	return fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: sandbox
contexts:
- name: sandbox
  context:
    cluster: sandbox
    user: sandbox
    namespace: %s
clusters:
- name: sandbox
  cluster:
    server: %s
    certificate-authority-data: %s
users:
- name: sandbox
  user:
    token: %s
`, cmp.Or(a.Namespace, "default"), a.Server, base64.StdEncoding.EncodeToString(a.CA), a.Token)
}

// Config returns client settings with no rate limit.
func (a Access) Config() *rest.Config {
	return &rest.Config{
		Host:            a.Server,
		BearerToken:     a.Token,
		TLSClientConfig: rest.TLSClientConfig{CAData: a.CA},
		QPS:             -1,
		WarningHandler:  rest.NoWarnings{},
	}
}

// User is a service account with limited rights.
type User struct {
	Access
	cluster *Cluster
	name    string
}

// NewUser creates a user who holds just the given rules in a namespace, or everywhere if that is empty.
func (c *Cluster) NewUser(ctx context.Context, namespace string, rules ...rbacv1.PolicyRule) (*User, error) {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{GenerateName: "user-"}}
	account, err := c.Client.CoreV1().ServiceAccounts("default").Create(ctx, account, metav1.CreateOptions{})
	if err != nil {
		return nil, err
	}
	u := &User{Access: c.Admin, cluster: c, name: account.Name}
	u.Namespace = namespace
	if u.Access, err = u.NewToken(ctx); err != nil {
		return nil, err
	}
	return u, u.Grant(ctx, namespace, rules...)
}

// NewToken returns the same access with another token. Earlier tokens stay valid.
func (u *User) NewToken(ctx context.Context) (Access, error) {
	accounts := u.cluster.Client.CoreV1().ServiceAccounts("default")
	issued, err := accounts.CreateToken(ctx, u.name, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	if err != nil {
		return Access{}, err
	}
	access := u.Access
	access.Token = issued.Status.Token
	return access, nil
}

// Grant adds rules in a namespace, or everywhere if that is empty, and returns once they are in force.
func (u *User) Grant(ctx context.Context, namespace string, rules ...rbacv1.PolicyRule) error {
	if len(rules) == 0 {
		return nil
	}
	rbac, meta := u.cluster.Client.RbacV1(), metav1.ObjectMeta{GenerateName: u.name + "-"}
	role, err := rbac.ClusterRoles().Create(ctx, &rbacv1.ClusterRole{ObjectMeta: meta, Rules: rules}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	ref := rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: role.Name}
	subjects := []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: "default", Name: u.name}}
	if namespace == "" {
		binding := &rbacv1.ClusterRoleBinding{ObjectMeta: meta, RoleRef: ref, Subjects: subjects}
		_, err = rbac.ClusterRoleBindings().Create(ctx, binding, metav1.CreateOptions{})
	} else {
		binding := &rbacv1.RoleBinding{ObjectMeta: meta, RoleRef: ref, Subjects: subjects}
		_, err = rbac.RoleBindings(namespace).Create(ctx, binding, metav1.CreateOptions{})
	}
	if err != nil {
		return err
	}
	return u.awaitRule(ctx, namespace, rules[0])
}

// awaitRule waits for the authorizer, which learns of new roles through a watch.
func (u *User) awaitRule(ctx context.Context, namespace string, rule rbacv1.PolicyRule) error {
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: "system:serviceaccount:default:" + u.name,
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Namespace: namespace, Verb: first(rule.Verbs), Group: first(rule.APIGroups),
			Resource: first(rule.Resources), Name: first(rule.ResourceNames),
		},
	}}
	return wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		answer, err := u.cluster.Client.AuthorizationV1().SubjectAccessReviews().Create(ctx, review, metav1.CreateOptions{})
		return err == nil && answer.Status.Allowed, err
	})
}

func first(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[0]
}
