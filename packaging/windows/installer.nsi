; Installs pipefit for one user, so that it needs no administrator. packaging/windows/download defines the names.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
AllowSkipFiles off
Name "pipefit ${VERSION}"
BrandingText " "
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\pipefit"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\pipefit"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

; A program that is running cannot be deleted.
!macro RemoveProgram
  Delete "$INSTDIR\pipefit.exe"
  ${If} ${FileExists} "$INSTDIR\pipefit.exe"
    MessageBox MB_ICONSTOP "Close pipefit, and try again." /SD IDOK
    Abort
  ${EndIf}
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; A shortcut starts in the folder that was last set.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\pipefit.lnk" "$INSTDIR\pipefit.exe"
  CreateShortcut "$SMPROGRAMS\pipefit prompt.lnk" "$SYSDIR\cmd.exe" '/k set "PATH=$INSTDIR;%PATH%" & pushd "$DOCUMENTS"' "$INSTDIR\pipefit.exe"

  WriteRegStr HKCU "Software\Classes\.pipefit" "" pipefit.project
  WriteRegStr HKCU "Software\Classes\pipefit.project" "" "pipefit project"
  WriteRegStr HKCU "Software\Classes\pipefit.project\DefaultIcon" "" "$INSTDIR\pipefit.exe,0"
  WriteRegStr HKCU "Software\Classes\pipefit.project\shell\open\command" "" '"$INSTDIR\pipefit.exe" view "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${ENTRY}" DisplayName pipefit
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\pipefit.exe"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  !include "${REMOVE}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\pipefit.lnk"
  Delete "$SMPROGRAMS\pipefit prompt.lnk"
  DeleteRegKey HKCU "Software\Classes\.pipefit"
  DeleteRegKey HKCU "Software\Classes\pipefit.project"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro TellExplorer
SectionEnd
