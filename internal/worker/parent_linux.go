package worker

import "syscall"

// dieWithParent ends even a worker whose Go runtime the driver has wrecked.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
