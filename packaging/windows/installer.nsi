; Installs Freehold for one user, so it needs no administrator. VERSION, FILES and INSTALLER come from `package`.

!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif

!include LogicLib.nsh
!include MUI2.nsh

Name "Freehold"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Freehold"
RequestExecutionLevel user
SetCompressor /SOLID lzma
ManifestDPIAware true
BrandingText "Freehold ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Freehold"
VIAddVersionKey FileDescription "Freehold's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT or Apache 2.0"

!define WINDOW "$INSTDIR\freehold-app.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Freehold"

!define MUI_ICON "..\..\src-tauri\icons\icon.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Freehold ${VERSION} for you alone.$\n$\nIf you have Freehold already, close it first. Your cards, decks and matches stay as they are."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_FINISHPAGE_RUN_TEXT "Open Freehold"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the programs. Your cards, decks and matches stay on this computer."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!include webview2.nsh

!macro EachFileType ACTION
  !insertmacro ${ACTION} freehold "Freehold cards, offer or set"
  !insertmacro ${ACTION} freehold-replay "Freehold replay"
  !insertmacro ${ACTION} freehold-letter "Freehold file from your other computer"
  ; SHCNE_ASSOCCHANGED, so that Explorer reads the types again.
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

!macro Register ENDING WORDS
  WriteRegStr HKCU "Software\Classes\.${ENDING}" "" "Freehold.${ENDING}"
  WriteRegStr HKCU "Software\Classes\Freehold.${ENDING}" "" "${WORDS}"
  WriteRegStr HKCU "Software\Classes\Freehold.${ENDING}\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "Software\Classes\Freehold.${ENDING}\shell\open\command" "" '"${WINDOW}" "%1"'
!macroend

!macro Unregister ENDING WORDS
  DeleteRegKey HKCU "Software\Classes\.${ENDING}"
  DeleteRegKey HKCU "Software\Classes\Freehold.${ENDING}"
!macroend

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Freehold.lnk" "${WINDOW}"
  !insertmacro EachFileType Register

  WriteRegStr HKCU "${ENTRY}" DisplayName "Freehold"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${ENTRY}" Publisher "The Freehold maintainers"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

  Call SeeToWebView2
SectionEnd

; Each file is named, since the folder may be one that holds other things.
Section Uninstall
  !insertmacro EachFileType Unregister
  DeleteRegKey HKCU "${ENTRY}"
  Delete "$SMPROGRAMS\Freehold.lnk"
  Delete "${WINDOW}"
  Delete "$INSTDIR\freehold.exe"
  Delete "$INSTDIR\WebView2Loader.dll"
  Delete "$INSTDIR\README.md"
  Delete "$INSTDIR\CHANGELOG.md"
  Delete "$INSTDIR\licences.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir /r "$INSTDIR\docs"
  RMDir /r "$INSTDIR\rules"
  RMDir "$INSTDIR"
SectionEnd
