
// The calls of runtime/native/os.h: arguments, the environment, clocks and files.
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File, FileTimes, Metadata, OpenOptions};
use std::io::{Read, Seek, SeekFrom};
#[cfg(unix)]
use std::os::unix::{
    self,
    ffi::OsStringExt,
    fs::{MetadataExt, PermissionsExt},
};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};
use std::{env, thread};

thread_local! {
    static FILES: RefCell<Vec<Option<File>>> = RefCell::new(vec![None, None, None]);
    // Changing the process's own is not safe.
    static VARIABLES: RefCell<BTreeMap<OsString, OsString>> = RefCell::new(env::vars_os().collect());
    static FIRST_INSTANT: Instant = Instant::now();
}

/// A failure is the negative of its number in WASI.
fn number_of(outcome: io::Result<i64>) -> i64 {
    outcome.unwrap_or_else(|error| {
        -match format!("{:?}", error.kind()).as_str() {
            "PermissionDenied" if cfg!(unix) && error.raw_os_error() == Some(1) => 63,
            "PermissionDenied" => 2,
            "WouldBlock" => 6,
            "ResourceBusy" => 10,
            "AlreadyExists" => 20,
            "FileTooLarge" => 22,
            "Interrupted" => 27,
            "InvalidInput" => 28,
            "IsADirectory" => 31,
            "FilesystemLoop" => 32,
            "InvalidFilename" => 37,
            "NotFound" => 44,
            "StorageFull" => 51,
            "NotADirectory" => 54,
            "DirectoryNotEmpty" => 55,
            "Unsupported" => 58,
            "BrokenPipe" => 64,
            "ReadOnlyFilesystem" => 69,
            "NotSeekable" => 70,
            "CrossesDevices" => 75,
            _ if cfg!(unix) && error.raw_os_error() == Some(9) => 8,
            _ => 29,
        }
    })
}

fn done(outcome: io::Result<()>) -> i64 {
    number_of(outcome.map(|_| 0))
}

fn text_at(address: i64) -> OsString {
    let bytes: Vec<u8> = MEMORY.with_borrow(|memory| memory[address as usize..].iter().cloned().take_while(|byte| *byte != 0).collect());
    #[cfg(unix)]
    return OsString::from_vec(bytes);
    #[cfg(not(unix))]
    return String::from_utf8_lossy(&bytes).into_owned().into();
}

/// Gives the size of the whole answer, which it writes only if that fits.
fn answer(bytes: io::Result<Vec<u8>>, address: i64, capacity: i64) -> i64 {
    number_of(bytes.map(|bytes| {
        if bytes.len() as i64 <= capacity {
            with_bytes(address, bytes.len() as i64, |room| room.copy_from_slice(&bytes));
        }
        bytes.len() as i64
    }))
}

fn with_zeros(texts: impl IntoIterator<Item = OsString>) -> Vec<u8> {
    texts.into_iter().flat_map(|text| text.into_encoded_bytes().into_iter().chain(Some(0))).collect()
}

fn with_file(descriptor: i64, act: impl FnOnce(&mut File) -> io::Result<i64>) -> i64 {
    FILES.with_borrow_mut(|files| files.get_mut(descriptor as usize).and_then(Option::as_mut).map_or(-8, |file| number_of(act(file))))
}

pub fn xo_arguments(address: i64, capacity: i64) -> i64 {
    answer(Ok(with_zeros(if super::IS_LIBRARY { Vec::new() } else { env::args_os().collect() })), address, capacity)
}

pub fn xo_environment(address: i64, capacity: i64) -> i64 {
    let joined = |(name, value): (&OsString, &OsString)| [name.as_os_str(), value.as_os_str()].join("=".as_ref());
    answer(Ok(VARIABLES.with_borrow(|all| with_zeros(all.iter().map(joined)))), address, capacity)
}

pub fn xo_set_variable(name: i64, value: i64) -> i64 {
    VARIABLES.with_borrow_mut(|all| if value == 0 { all.remove(&text_at(name)) } else { all.insert(text_at(name), text_at(value)) });
    0
}

pub fn xo_working_directory(address: i64, capacity: i64) -> i64 {
    answer(env::current_dir().map(|path| path.into_os_string().into_encoded_bytes()), address, capacity)
}

pub fn xo_read_link(path: i64, address: i64, capacity: i64) -> i64 {
    answer(fs::read_link(text_at(path)).map(|path| path.into_os_string().into_encoded_bytes()), address, capacity)
}

pub fn xo_list_directory(path: i64, address: i64, capacity: i64) -> i64 {
    let names = fs::read_dir(text_at(path)).and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>());
    answer(names.map(with_zeros), address, capacity)
}

fn nanoseconds_of(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or_else(|before| -(before.duration().as_nanos() as i64), |after| after.as_nanos() as i64)
}

pub fn xo_clock() -> i64 {
    nanoseconds_of(SystemTime::now())
}

pub fn xo_monotonic_clock() -> i64 {
    FIRST_INSTANT.with(|first| first.elapsed().as_nanos() as i64)
}

pub fn xo_pause(nanoseconds: i64) -> i64 {
    thread::sleep(Duration::from_nanos(nanoseconds.max(0) as u64));
    0
}

/// With one process, input may as well be waited for by reading it.
pub fn xo_await(nanoseconds: i64, wants_input: i64) -> i64 {
    if wants_input != 0 { 1 } else if nanoseconds < 0 { 2 } else { xo_pause(nanoseconds) }
}

fn record_of(file: Metadata) -> Vec<u8> {
    let seconds = |time: io::Result<SystemTime>| time.map_or(0, |time| nanoseconds_of(time).div_euclid(1_000_000_000));
    #[cfg(unix)]
    let (owner, changed) =
        ([file.mode() as i64, file.nlink() as i64, file.ino() as i64, file.uid() as i64, file.gid() as i64, file.dev() as i64], file.ctime());
    #[cfg(not(unix))]
    let (owner, changed) = {
        let kind = if file.is_symlink() { 0o120000 } else if file.is_dir() { 0o040111 } else { 0o100000 };
        ([kind | if file.permissions().readonly() { 0o444 } else { 0o666 }, 1, 0, 0, 0, 0], seconds(file.created()))
    };
    let fields = [&[file.len() as i64][..], &owner, &[seconds(file.accessed()), seconds(file.modified()), changed]].concat();
    fields.iter().flat_map(|field| field.to_le_bytes()).collect()
}

pub fn xo_status(path: i64, follows_link: i64, address: i64, capacity: i64) -> i64 {
    let file = if follows_link != 0 { fs::metadata(text_at(path)) } else { fs::symlink_metadata(text_at(path)) };
    answer(file.map(record_of), address, capacity)
}

pub fn xo_file_status(descriptor: i64, address: i64, capacity: i64) -> i64 {
    with_file(descriptor, |file| Ok(answer(file.metadata().map(record_of), address, capacity)))
}

pub fn xo_open_file(path: i64, modes: i64) -> i64 {
    let has = |mode: i64| modes & mode != 0;
    let mut options = OpenOptions::new();
    options.read(has(1) || !has(2)).write(has(2)).create(has(2)).truncate(has(4) && !has(8)).append(has(8)).create_new(has(16));
    number_of(options.open(text_at(path)).map(|file| {
        FILES.with_borrow_mut(|files| {
            let place = files.iter().skip(3).position(Option::is_none).map_or(files.len(), |free| free + 3);
            files.resize_with(files.len().max(place + 1), || None);
            files[place] = Some(file);
            place as i64
        })
    }))
}

pub fn xo_open(path: i64, opening: i64) -> i64 {
    xo_open_file(path, [1, 2 | 4, 2 | 8][opening as usize])
}

pub fn xo_close(descriptor: i64) -> i64 {
    FILES.with_borrow_mut(|files| files.get_mut(descriptor as usize).and_then(Option::take).map_or(-8, |_| 0))
}

fn at_offset(descriptor: i64, offset: i64, act: impl FnOnce(&mut File) -> io::Result<usize>) -> i64 {
    with_file(descriptor, |file| {
        if offset >= 0 {
            file.seek(SeekFrom::Start(offset as u64))?;
        }
        Ok(act(file)? as i64)
    })
}

pub fn xo_read_at(descriptor: i64, address: i64, capacity: i64, offset: i64) -> i64 {
    with_bytes(address, capacity, |room| match descriptor {
        0 => number_of(io::stdin().read(room).map(|count| count as i64)),
        _ => at_offset(descriptor, offset, |file| file.read(room)),
    })
}

pub fn xo_write_at(descriptor: i64, address: i64, size: i64, offset: i64) -> i64 {
    if descriptor == 1 || descriptor == 2 {
        xo_write(descriptor, address, size, 0);
        flush();
        return size;
    }
    with_bytes(address, size, |bytes| at_offset(descriptor, offset, |file| file.write(bytes)))
}

pub fn xo_read(descriptor: i64, address: i64, capacity: i64) -> i64 {
    xo_read_at(descriptor, address, capacity, -1)
}

pub fn xo_write_some(descriptor: i64, address: i64, size: i64) -> i64 {
    xo_write_at(descriptor, address, size, -1)
}

pub fn xo_change_file(change: i64, descriptor: i64, operand: i64) -> i64 {
    with_file(descriptor, |file| {
        Ok(done(match change {
            0 => file.set_len(operand as u64),
            1 => file.set_len(file.metadata()?.len().max(operand as u64)),
            2 => file.sync_all(),
            _ => file.sync_data(),
        }))
    })
}

fn set_times(path: i64, accessed: SystemTime, modified: SystemTime) -> io::Result<()> {
    let file = OpenOptions::new().read(true).write(!cfg!(unix)).open(text_at(path))?;
    file.set_times(FileTimes::new().set_accessed(accessed).set_modified(modified))
}

pub fn xo_set_times(path: i64, accessed: i64, modified: i64) -> i64 {
    let time = |seconds: i64| {
        let length = Duration::from_secs(seconds.unsigned_abs());
        if seconds < 0 { UNIX_EPOCH - length } else { UNIX_EPOCH + length }
    };
    done(set_times(path, time(accessed), time(modified)))
}

pub fn xo_set_owner(path: i64, user: i64, group: i64) -> i64 {
    #[cfg(unix)]
    return done(unix::fs::chown(text_at(path), Some(user as u32), Some(group as u32)));
    #[cfg(not(unix))]
    return done(Err(io::ErrorKind::Unsupported.into()));
}

/// The numbers are those of `XoChange`.
pub fn xo_change_path(change: i64, path: i64, operand: i64) -> i64 {
    let name = text_at(path);
    done(match change {
        0 => fs::create_dir(name),
        1 => fs::remove_dir(name),
        2 => fs::remove_file(name),
        3 => set_times(path, SystemTime::now(), SystemTime::now()),
        #[cfg(unix)]
        4 => fs::set_permissions(name, fs::Permissions::from_mode(operand as u32)),
        5 => fs::rename(text_at(operand), name),
        6 => fs::hard_link(text_at(operand), name),
        #[cfg(unix)]
        7 => unix::fs::symlink(text_at(operand), name),
        _ => Err(io::ErrorKind::Unsupported.into()),
    })
}
