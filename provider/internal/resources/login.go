package resources

import "github.com/pulumi/pulumi-go-provider/infer"

// LoginArgs belong to every probe that logs in.
type LoginArgs struct {
	User     string `pulumi:"user,optional" provider:"secret"`
	Password string `pulumi:"password,optional" provider:"secret" wait:"verbatim"`
}

// Annotate describes the inputs.
func (l *LoginArgs) Annotate(a infer.Annotator) {
	a.Describe(&l.User, "The user to log in as. It needs no encoding, and beats a user in a URL.")
	a.Describe(&l.Password, "The password, exactly as it is. It needs no encoding, and beats a password in a URL.")
}
