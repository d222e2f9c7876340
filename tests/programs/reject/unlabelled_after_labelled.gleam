// error[unlabelled-after-labelled] at line 4: an unlabelled parameter follows a labelled one
pub fn slice(
  from start: Int,
  end: Int,
) {
  end - start
}
