pub type FileError {
  Eacces
  Eagain
  Ebadf
  Ebadmsg
  Ebusy
  Edeadlk
  Edquot
  Eexist
  Efault
  Efbig
  Eintr
  Einval
  Eio
  Eisdir
  Eloop
  Emfile
  Emlink
  Emultihop
  Enametoolong
  Enfile
  Enobufs
  Enodev
  Enoent
  Enolck
  Enolink
  Enomem
  Enospc
  Enosys
  Enotdir
  Enotsup
  Enxio
  Eoverflow
  Eperm
  Epipe
  Erange
  Erofs
  Espipe
  Esrch
  Estale
  Etxtbsy
  Exdev
  Unknown(String)
}

pub type FileInfo {
  FileInfo(
    dev: Int,
    inode: Int,
    mode: Int,
    nlinks: Int,
    user_id: Int,
    group_id: Int,
    size: Int,
    atime_seconds: Int,
    mtime_seconds: Int,
    ctime_seconds: Int,
  )
}

pub type Outcome(a) =
  Result(a, FileError)

@external(erlang, "simplifile_erl", "file_info")
pub fn file_info(path: String) -> Outcome(FileInfo)

@external(erlang, "simplifile_erl", "link_info")
pub fn link_info(path: String) -> Outcome(FileInfo)

@external(erlang, "simplifile_erl", "read_bits")
pub fn read_bits(path: String) -> Outcome(BitArray)

@external(erlang, "simplifile_erl", "write_bits")
pub fn write_bits(path: String, bytes: BitArray) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "append_bits")
pub fn append_bits(path: String, bytes: BitArray) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "delete")
pub fn delete(path: String) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "delete_file")
pub fn delete_file(path: String) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "is_file")
pub fn is_file(path: String) -> Outcome(Bool)

@external(erlang, "simplifile_erl", "is_directory")
pub fn is_directory(path: String) -> Outcome(Bool)

@external(erlang, "simplifile_erl", "is_symlink")
pub fn is_symlink(path: String) -> Outcome(Bool)

@external(erlang, "simplifile_erl", "create_directory")
pub fn create_directory(path: String) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "do_create_dir_all")
pub fn do_create_dir_all(path: String) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "create_symlink")
pub fn create_symlink(target: String, path: String) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "create_link")
pub fn create_link(target: String, path: String) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "read_directory")
pub fn read_directory(path: String) -> Outcome(List(String))

@external(erlang, "simplifile_erl", "do_copy_file")
pub fn do_copy_file(from: String, to: String) -> Outcome(Int)

@external(erlang, "simplifile_erl", "rename")
pub fn rename(from: String, to: String) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "set_permissions_octal")
pub fn set_permissions_octal(path: String, mode: Int) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "touch")
pub fn touch(path: String) -> Outcome(Nil)

@external(erlang, "simplifile_erl", "erl_do_current_directory")
pub fn erl_do_current_directory() -> Outcome(List(UtfCodepoint))

@external(erlang, "simplifile_erl", "do_resolve")
pub fn do_resolve(path: String) -> String
