; The window draws with Microsoft's WebView2, which Windows 11 always has and Windows 10 mostly does.

!define WEBVIEW2_CLIENT "Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}"
!define WEBVIEW2_SETUP "https://go.microsoft.com/fwlink/p/?LinkId=2124703"

!macro ReturnIfWebView2In ROOT
  ReadRegStr $0 ${ROOT} "Software\${WEBVIEW2_CLIENT}" pv
  ${If} $0 != ""
  ${AndIf} $0 != "0.0.0.0"
    Return
  ${EndIf}
!macroend

Function SeeToWebView2
  SetRegView 32
  !insertmacro ReturnIfWebView2In HKLM
  !insertmacro ReturnIfWebView2In HKCU

  ; Nothing is fetched without a yes, so a silent install fetches nothing.
  MessageBox MB_YESNO|MB_ICONQUESTION \
    "Freehold's window needs Microsoft WebView2, which this computer lacks.$\n$\nDownload it from Microsoft and install it now?" \
    /SD IDNO IDNO without
  InitPluginsDir
  DetailPrint "Downloading WebView2"
  nsExec::ExecToLog '"$SYSDIR\curl.exe" --fail --silent --show-error --location --proto =https --output "$PLUGINSDIR\webview2.exe" "${WEBVIEW2_SETUP}"'
  Pop $0
  ${If} $0 == 0
    ExecWait '"$PLUGINSDIR\webview2.exe" /install'
    !insertmacro ReturnIfWebView2In HKLM
    !insertmacro ReturnIfWebView2In HKCU
  ${EndIf}

  without:
  MessageBox MB_OK|MB_ICONINFORMATION \
    "Freehold is installed, but its window will not open until WebView2 is. You can get that at:$\n$\nhttps://developer.microsoft.com/microsoft-edge/webview2" \
    /SD IDOK
FunctionEnd
