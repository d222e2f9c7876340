// error[invalid-segment-option] at line 2: a float cannot have 24 bits
pub const packed = <<1.5:float-size(24)>>
