package main

import "golang.org/x/sys/windows"

// hasDesktop is false in session 0, where services run, some of them with a console.
func hasDesktop() bool {
	var session uint32
	return windows.ProcessIdToSessionId(windows.GetCurrentProcessId(), &session) == nil && session != 0
}

func openBrowser(address string) error {
	return windows.ShellExecute(0, nil, windows.StringToUTF16Ptr(address), nil, nil, windows.SW_SHOWNORMAL)
}
