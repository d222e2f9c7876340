import gleam/list
import gleam/result
import gleam/string
import xo/internal/bits
import xo/internal/os
import xo/internal/os/common
import xo/internal/os/error
import xo/internal/os/files
import xo/internal/text/utf8

fn explain(outcome: Result(a, error.Error)) -> Result(a, FileError) {
  result.map_error(outcome, file_error)
}

fn file_error(number: error.Error) -> FileError {
  case error.name(number) {
    // As on Erlang.
    "ENOTEMPTY" -> Eexist
    // The path leads out of what a WASI host has granted.
    "ENOTCAPABLE" -> Eacces
    "EACCES" -> Eacces
    "EAGAIN" -> Eagain
    "EBADF" -> Ebadf
    "EBADMSG" -> Ebadmsg
    "EBUSY" -> Ebusy
    "EDEADLK" -> Edeadlk
    "EDQUOT" -> Edquot
    "EEXIST" -> Eexist
    "EFAULT" -> Efault
    "EFBIG" -> Efbig
    "EINTR" -> Eintr
    "EINVAL" -> Einval
    "EIO" -> Eio
    "EISDIR" -> Eisdir
    "ELOOP" -> Eloop
    "EMFILE" -> Emfile
    "EMLINK" -> Emlink
    "EMULTIHOP" -> Emultihop
    "ENAMETOOLONG" -> Enametoolong
    "ENFILE" -> Enfile
    "ENOBUFS" -> Enobufs
    "ENODEV" -> Enodev
    "ENOENT" -> Enoent
    "ENOLCK" -> Enolck
    "ENOLINK" -> Enolink
    "ENOMEM" -> Enomem
    "ENOSPC" -> Enospc
    "ENOSYS" -> Enosys
    "ENOTDIR" -> Enotdir
    "ENOTSUP" -> Enotsup
    "ENXIO" -> Enxio
    "EOVERFLOW" -> Eoverflow
    "EPERM" -> Eperm
    "EPIPE" -> Epipe
    "ERANGE" -> Erange
    "EROFS" -> Erofs
    "ESPIPE" -> Espipe
    "ESRCH" -> Esrch
    "ESTALE" -> Estale
    "ETXTBSY" -> Etxtbsy
    "EXDEV" -> Exdev
    other -> Unknown(other)
  }
}

fn describe_file(
  path: String,
  follows_link: Bool,
) -> Result(FileInfo, FileError) {
  use status <- result.map(explain(files.status(path, follows_link)))
  FileInfo(
    size: status.size,
    mode: status.mode,
    nlinks: status.links,
    inode: status.inode,
    user_id: status.user,
    group_id: status.group,
    dev: status.device,
    atime_seconds: status.accessed,
    mtime_seconds: status.modified,
    ctime_seconds: status.changed,
  )
}

fn store(
  path: String,
  opening: common.Opening,
  content: BitArray,
) -> Result(Nil, FileError) {
  case bits.has_whole_bytes(content) {
    True -> explain(files.write(path, opening, bits.to_bytes(content)))
    False -> Error(Einval)
  }
}

fn file_info(path: String) -> Result(FileInfo, FileError) {
  describe_file(path, True)
}

fn link_info(path: String) -> Result(FileInfo, FileError) {
  describe_file(path, False)
}

fn read_bits(path: String) -> Result(BitArray, FileError) {
  explain(result.map(files.read(path), bits.from_string))
}

fn write_bits(path: String, content: BitArray) -> Result(Nil, FileError) {
  store(path, common.ToReplace, content)
}

fn append_bits(path: String, content: BitArray) -> Result(Nil, FileError) {
  store(path, common.ToAppend, content)
}

fn delete(path: String) -> Result(Nil, FileError) {
  explain(files.remove_tree(path))
}

fn delete_file(path: String) -> Result(Nil, FileError) {
  explain(files.remove_file(path))
}

fn is_file(path: String) -> Result(Bool, FileError) {
  explain(files.has_kind(path, common.regular_file))
}

fn is_directory(path: String) -> Result(Bool, FileError) {
  explain(files.has_kind(path, common.directory))
}

fn is_symlink(path: String) -> Result(Bool, FileError) {
  explain(files.has_kind(path, common.symbolic_link))
}

fn create_directory(path: String) -> Result(Nil, FileError) {
  explain(files.make_directory(path))
}

fn do_create_dir_all(path: String) -> Result(Nil, FileError) {
  explain(files.make_directories(path))
}

fn create_symlink(target: String, path: String) -> Result(Nil, FileError) {
  explain(files.symbolic_link(target, path))
}

fn create_link(target: String, path: String) -> Result(Nil, FileError) {
  explain(files.link(target, path))
}

fn read_directory(path: String) -> Result(List(String), FileError) {
  use names <- result.map(explain(files.list_directory(path)))
  list.filter(names, utf8.is_valid)
}

fn do_copy_file(from: String, to: String) -> Result(Int, FileError) {
  explain(files.copy(from, to))
}

fn rename(from: String, to: String) -> Result(Nil, FileError) {
  explain(files.rename(from, to))
}

fn rename_file(from: String, to: String) -> Result(Nil, FileError) {
  explain(files.rename(from, to))
}

fn set_permissions_octal(path: String, mode: Int) -> Result(Nil, FileError) {
  explain(files.set_mode(path, mode))
}

fn touch(path: String) -> Result(Nil, FileError) {
  explain(files.touch(path))
}

fn erl_do_current_directory() -> Result(List(UtfCodepoint), FileError) {
  explain(result.map(os.working_directory(), string.to_utf_codepoints))
}

fn do_resolve(path: String) -> String {
  case path, os.working_directory() {
    "/" <> _, _ | _, Error(_) -> path
    _, Ok(directory) -> directory <> "/" <> path
  }
}
