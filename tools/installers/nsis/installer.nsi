; The installer for one user. windows.py gives the definitions that are not made here.
; Switches: /S (silent), /QUICKPAGE or /NOQUICKPAGE, and last /D=FOLDER. A refusal exits with 2.

Target amd64-unicode
!ifdef QUICK
    SetCompress off
!else
    SetCompressor /SOLID lzma
    SetCompressorDictSize 32
!endif
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include "${FILE_MACROS}"

!define NAME "Predictive Editor"
!define UNINSTALLER "Uninstall ${NAME}.exe"
!define PYTHONW "$INSTDIR\python\pythonw.exe"
!define WINDOW "-I -m predictive_editor.ui.launch"
!define ICON "$INSTDIR\python\Lib\site-packages\predictive_editor\resources\predictive-editor.ico"
!define CACHE "$LOCALAPPDATA\predictive-editor-cache"
!define DOCUMENT "PredictiveEditor.Document"
!define CLASSES "Software\Classes"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\PredictiveEditor"
!define RUN_KEY "Software\Microsoft\Windows\CurrentVersion\Run"
!define /math LONGEST_FOLDER 258 - ${LONGEST_PATH} ; MAX_PATH, less a backslash and the closing zero

Name "${NAME}"
OutFile "${INSTALLER}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${APP_KEY}" InstallLocation

!define MUI_ICON "${TREE}/python/Lib/site-packages/predictive_editor/resources/predictive-editor.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_COMPONENTSPAGE_TEXT_TOP "The quick page is a small window, opened with Win+Shift+Q, \
    that brings the suggestions to any other program."
!insertmacro MUI_PAGE_COMPONENTS
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION OpenEditor
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME} and the neural models and dictionaries that it \
    downloaded. Your documents, your settings and what it has learned are kept."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse reason
    MessageBox MB_OK|MB_ICONSTOP "${reason}" /SD IDOK
    SetErrorLevel 2
    Abort
!macroend

; A running editor may hold unsaved text, so it is never ended from here.
; Windows lets no one write to a library that is loaded.
!macro AwaitClosing folder
    ${DoWhile} ${FileExists} "${folder}\python\python311.dll"
        ClearErrors
        FileOpen $9 "${folder}\python\python311.dll" a
        ${IfNot} ${Errors}
            FileClose $9
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Close its \
            windows, and quit the quick page from its icon beside the clock." /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro ForEachExtension action
    !insertmacro ${action} .txt
    !insertmacro ${action} .md
    !insertmacro ${action} .markdown
!macroend

; This lists the editor under "Open with". The default program stays as it is.
!macro OfferFor extension
    WriteRegStr HKCU "${CLASSES}\${extension}\OpenWithProgids" "${DOCUMENT}" ""
!macroend

!macro WithdrawFor extension
    DeleteRegValue HKCU "${CLASSES}\${extension}\OpenWithProgids" "${DOCUMENT}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}"
!macroend

!macro ChangePath action
    ExecWait '"${PYTHONW}" "$INSTDIR\python\user_path.py" ${action} "$INSTDIR\command"'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Function CheckFolder
    StrLen $0 $INSTDIR
    ${If} $0 > ${LONGEST_FOLDER}
        !insertmacro Refuse "Choose a folder whose path has at most ${LONGEST_FOLDER} characters."
    ${EndIf}
    ${If} ${FileExists} "$INSTDIR\${UNINSTALLER}"
    ${OrIfNot} ${FileExists} "$INSTDIR\*.*"
        Return
    ${EndIf}
    !insertmacro JumpIfAnyFileExists taken
    Return
taken:
    !insertmacro Refuse "$INSTDIR holds files that would be overwritten. Choose another folder."
FunctionEnd

; Removes the version in the folder $R0, if there is one. Only its own uninstaller knows its files.
Function RemoveVersion
    ${If} $R0 != ""
    ${AndIf} ${FileExists} "$R0\${UNINSTALLER}"
        !insertmacro AwaitClosing $R0
        DetailPrint "Removing the installed version"
        ClearErrors
        ExecWait '"$R0\${UNINSTALLER}" /S /KEEPCACHE _?=$R0' $0
        ${If} ${Errors}
        ${OrIf} $0 != 0
            !insertmacro Refuse "The version in $R0 could not be removed."
        ${EndIf}
        Delete "$R0\${UNINSTALLER}"
        RMDir $R0
    ${EndIf}
FunctionEnd

Function OpenEditor
    Exec '"${PYTHONW}" ${WINDOW}'
FunctionEnd

Section "${NAME}"
    SectionIn RO
    Call CheckFolder ; a silent install shows no page
    ClearErrors
    CreateDirectory $INSTDIR
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        !insertmacro Refuse "You may not write to $INSTDIR. Choose another folder."
    ${EndIf}
    Delete $0
    ReadRegStr $R0 HKCU "${APP_KEY}" InstallLocation
    Call RemoveVersion
    StrCpy $R0 $INSTDIR
    Call RemoveVersion

    ; These come first, so that an install that is cut short can be removed or repeated.
    CreateDirectory $INSTDIR
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${APP_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${APP_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APP_KEY}" DisplayIcon "${ICON}"
    WriteRegStr HKCU "${APP_KEY}" Publisher "The ${NAME} contributors"
    WriteRegStr HKCU "${APP_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${APP_KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${APP_KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${APP_KEY}" EstimatedSize ${KIBIBYTES}
    WriteRegDWORD HKCU "${APP_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APP_KEY}" NoRepair 1

    SetDetailsPrint textonly
    !insertmacro WriteFiles
    SetDetailsPrint both

    SetOutPath $PROFILE ; the shortcut's working folder
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PYTHONW}" "${WINDOW}" "${ICON}"
    WriteRegStr HKCU "${CLASSES}\${DOCUMENT}" "" "Text document"
    WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\DefaultIcon" "" "${ICON}"
    WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\Application" ApplicationName "${NAME}"
    WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\Application" ApplicationIcon "${ICON}"
    WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\shell\open" FriendlyAppName "${NAME}"
    WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\shell\open\command" "" '"${PYTHONW}" ${WINDOW} "%1"'
    !insertmacro ForEachExtension OfferFor
    ${RefreshShellIcons}
    !insertmacro ChangePath add
    SetErrorLevel 0 ; an earlier choice of folder may have been refused
SectionEnd

Section /o "Start the quick page at log-in" QUICK_PAGE
    WriteRegStr HKCU "${RUN_KEY}" "${NAME}" '"${PYTHONW}" -I -m predictive_editor quick --background'
SectionEnd

; The option stays as it was in the installed version, unless a switch says otherwise.
Function .onInit
    ReadRegStr $0 HKCU "${RUN_KEY}" "${NAME}"
    ${GetParameters} $1
    ClearErrors
    ${GetOptions} $1 /QUICKPAGE $2
    ${IfNot} ${Errors}
    ${OrIf} $0 != ""
        !insertmacro SelectSection ${QUICK_PAGE}
    ${EndIf}
    ClearErrors
    ${GetOptions} $1 /NOQUICKPAGE $2
    ${IfNot} ${Errors}
        !insertmacro UnselectSection ${QUICK_PAGE}
    ${EndIf}
FunctionEnd

; By name, since the folder may hold the user's own dictionaries, or even a profile.
; A folder that is a link is left, since it may lead to one that is not ours alone.
Function un.ClearCache
    ${GetFileAttributes} "${CACHE}" REPARSE_POINT $1
    ${If} $1 != 0
        Return
    ${EndIf}
    ${GetFileAttributes} "${CACHE}\networks" REPARSE_POINT $1
    ${If} $1 == 0
        RMDir /r "${CACHE}\networks"
    ${EndIf}
    ${GetFileAttributes} "${CACHE}\dictionaries" REPARSE_POINT $1
    ${If} $1 == 0
        !insertmacro DeleteDictionaries "${CACHE}\dictionaries"
        Delete "${CACHE}\dictionaries\.*.partial"
        RMDir "${CACHE}\dictionaries"
    ${EndIf}
    Delete "${CACHE}\general-*.arrays"
    Delete "${CACHE}\.general-*.partial"
    RMDir "${CACHE}"
FunctionEnd

Section Uninstall
    !insertmacro AwaitClosing $INSTDIR
    !insertmacro ChangePath remove
    Delete "$SMPROGRAMS\${NAME}.lnk"
    DeleteRegValue HKCU "${RUN_KEY}" "${NAME}"
    !insertmacro ForEachExtension WithdrawFor
    DeleteRegKey HKCU "${CLASSES}\${DOCUMENT}"
    ${RefreshShellIcons}

    SetDetailsPrint textonly
    !insertmacro DeleteFiles
    SetDetailsPrint both
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir $INSTDIR
    DeleteRegKey HKCU "${APP_KEY}"

    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /KEEPCACHE $1
    ${If} ${Errors}
        Call un.ClearCache
    ${EndIf}
    SetErrorLevel 0
SectionEnd
