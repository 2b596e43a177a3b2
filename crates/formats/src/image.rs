//! The limits on a card's image.

use imagesize::ImageType;

use crate::error::{Result, refuse};
use crate::text::MEGABYTE;

pub(crate) const MAX_IMAGE_BYTES: usize = MEGABYTE;
const MAX_SIDE: usize = 4096;

/// Checks an image against the limits, by its content, and gives its media type.
///
/// Only formats that hold nothing but pixels pass: SVG, for one, can carry scripts.
pub fn image_media_type(bytes: &[u8]) -> Result<&'static str> {
    if bytes.len() > MAX_IMAGE_BYTES {
        refuse!("the image is larger than {} MB; save it smaller", MAX_IMAGE_BYTES / MEGABYTE);
    }
    let media_type = match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => "image/png",
        Ok(ImageType::Jpeg) => "image/jpeg",
        Ok(ImageType::Webp) => "image/webp",
        _ => refuse!("the image is not a PNG, JPEG or WebP file; save it as one of those"),
    };
    match imagesize::blob_size(bytes) {
        Ok(size) if size.width.max(size.height) > MAX_SIDE => refuse!(
            "the image is {} by {} pixels; scale it down to {MAX_SIDE} a side or less",
            size.width,
            size.height
        ),
        Ok(size) if size.width.min(size.height) > 0 => Ok(media_type),
        _ => refuse!("the image is damaged; save it again"),
    }
}
