# shellcheck shell=bash
# Completion for loopscope. Commands, options, loops and pacers are asked of the program, so they stay current.

# _loopscope_offer WORDS: those that begin with the caller's $current.
_loopscope_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$current")
}

# _loopscope_offer_paths -f|-d
_loopscope_offer_paths() {
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$1" -- "$current")
}

_loopscope() {
    local program=${1/#\~/$HOME} current=$2 option=$3 commands help value
    COMPREPLY=()
    # Bash splits --loop=fixed into three words.
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}

    help=$("$program" --help 2>/dev/null) || return
    commands=$(sed -n '/^Commands/,/^$/s/^  \([a-z-]*\) .*/\1/p' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxF -e "${COMP_WORDS[1]}" <<<"$commands"; then
        help=$("$program" "${COMP_WORDS[1]}" --help)
    fi

    [[ $option =~ ^--[a-z-]+$ ]] && value=$(sed -n "s/^  $option \([A-Z][^ ]*\) .*/\1/p" <<<"$help")
    case ${value:-} in
    SPEC) _loopscope_offer "$("$program" loops | sed -n '/^Pacers/q; s/^\([a-z-]*\): .*/\1/p')" ;;
    ID) _loopscope_offer "$("$program" loops | sed -n '/^Pacers/,$s/^\([a-z-]*\): .*/\1/p')" ;;
    UNIT) _loopscope_offer "s ms us ns" ;;
    RULES)
        _loopscope_offer "$(tr -s '\n ' ' ' <<<"$help" | sed -n 's/.*or a preset: \([^.]*\)\..*/\1/p' | tr -d ,)"
        _loopscope_offer_paths -f
        ;;
    FILE* | PLAN*) _loopscope_offer_paths -f ;;
    DIR) _loopscope_offer_paths -d ;;
    "")
        if [[ $current == -* ]]; then
            _loopscope_offer "$(sed -n 's/^  \(--[a-z-]*\) .*/\1/p' <<<"$help")"
            ((COMP_CWORD > 1)) || _loopscope_offer --version
        else
            ((COMP_CWORD > 1)) || _loopscope_offer "$commands"
            _loopscope_offer_paths -f
        fi
        ;;
    esac
    return 0
}

complete -F _loopscope loopscope
