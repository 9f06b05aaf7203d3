//! Finds Git Bash. A `bash` on Windows' `PATH` is often the launcher of WSL, so the search goes by `git`.

use std::path::PathBuf;

pub(super) fn find(
    path: impl Iterator<Item = PathBuf>,
    program_folders: impl Iterator<Item = PathBuf>,
) -> Option<PathBuf> {
    let with_git = path.filter(|folder| folder.join("git.exe").is_file());
    // `git.exe` is in `cmd`, `bin` or `mingw64\bin` of the installation.
    let near_git =
        with_git.flat_map(|folder| folder.ancestors().skip(1).take(2).map(PathBuf::from).collect::<Vec<_>>());
    let usual = program_folders.flat_map(|folder| [folder.join("Git"), folder.join("Programs").join("Git")]);
    near_git.chain(usual).map(|install| install.join("bin").join("bash.exe")).find(|bash| bash.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wsl_launcher_is_passed_over() {
        let disk = tempfile::tempdir().unwrap();
        let at = |path: &str| disk.path().join(path);
        for file in ["System32/bash.exe", "Git/cmd/git.exe", "Git/bin/bash.exe"] {
            std::fs::create_dir_all(at(file).parent().unwrap()).unwrap();
            std::fs::write(at(file), "").unwrap();
        }
        let found = |path: &[&str], programs: &[&str]| {
            find(path.iter().map(|name| at(name)), programs.iter().map(|name| at(name)))
        };
        assert_eq!(found(&["System32", "Git/cmd"], &[]), Some(at("Git/bin/bash.exe")));
        assert_eq!(found(&["System32"], &[""]), Some(at("Git/bin/bash.exe")));
        assert_eq!(found(&["System32"], &[]), None);
    }
}
