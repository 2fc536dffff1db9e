; Installs for one user, with no administrator. Campaigns are elsewhere, and nothing here touches them.
; makensis -DAPP=<built folder> -DICON=<icon.ico> -DVERSION=<version> -DOUT=<installer> installer.nsi

; Wine without its 32-bit half runs only a 64-bit installer, which NSIS for Windows cannot make.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
!include MUI2.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tablee"
!define WINDOW "$INSTDIR\tablee-window.exe"

Name "Tablée"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Tablee"
RequestExecutionLevel user
SetCompressor /SOLID lzma
ManifestDPIAware true
BrandingText "Tablée ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(CampaignsStay)"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE English

LangString StillRunning ${LANG_FRENCH} "Tablée tourne encore. Quittez-la, puis réessayez."
LangString StillRunning ${LANG_ENGLISH} "Tablée is still running. Quit it, then try again."
LangString CampaignsStay ${LANG_FRENCH} "Tablée va être désinstallée. Vos campagnes et leurs sauvegardes sont conservées."
LangString CampaignsStay ${LANG_ENGLISH} "Tablée will be uninstalled. Your campaigns and their backups are kept."

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

; By name, since /D may have put the program in a folder that holds other things.
!macro RemoveTheProgram
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "$INSTDIR\tablee.exe"
  ${If} ${FileExists} "${WINDOW}"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\cloudflared.exe"
    Delete "$INSTDIR\tablee.exe"
    Delete "${WINDOW}"
  ${EndIf}
!macroend

Section
  !insertmacro RemoveTheProgram
  SetOutPath "$INSTDIR"
  File /r "${APP}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Tablée.lnk" "${WINDOW}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Tablée"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveTheProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Tablée.lnk"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
